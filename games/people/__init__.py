"""What signing in, signing out and deleting an account mean for tables and matches."""
