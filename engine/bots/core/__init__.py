"""The compiled core. Importing a module here compiles it, so go through `engine.bots.load_core`.

Seats are counted from first, so the dealer is seat 3. Suits are counted from the face-up card's.
"""
