"""The game itself, with no Django, no database and no clock."""
