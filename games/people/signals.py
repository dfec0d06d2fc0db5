"""For apps above this one that keep rows about players."""

from django.dispatch import Signal

#: Sent with `guest` and `player` inside the merge, just before the guest is deleted.
merging = Signal()

#: Sent with `player` and `data`, the download, which receivers add to.
exporting = Signal()
