"""The expert's advice, against bots."""
