"""The ordinary match, and the pages of any table: opening one, sitting, joining by code, and its record."""
