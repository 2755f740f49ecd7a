"""Each is sent after the commit, with `Tournament` as the sender, so a receiver may start a task."""

from django.dispatch import Signal

# With `round`.
round_closed = Signal()
# With `pairing`: it has a new result, or has been voided.
result_changed = Signal()
