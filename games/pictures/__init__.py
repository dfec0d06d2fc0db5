"""Preview pictures, for links that are shared."""
