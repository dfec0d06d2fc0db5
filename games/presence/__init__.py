"""Every page of a player says that it is in sight, and shows the alert that is waiting for them."""
