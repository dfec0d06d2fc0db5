"""What each player sees: one seat's view, cut into panels and rendered."""
