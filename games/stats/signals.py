from django.dispatch import Signal

#: Sent with `match_id` after the commit that counted a rated match.
match_rated = Signal()
