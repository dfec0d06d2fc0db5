"""The daily deal and challenges: four deals that are the same for everyone. See docs/daily.md."""
