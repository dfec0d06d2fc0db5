"""Who is playing: guests, accounts, their names and their avatars."""
