"""About and Privacy, and what search engines are told."""
