from django.dispatch import Signal

# With `pairing` and `text`, inside the transaction: the sides disagree about a submitted result.
# A receiver that raises `Refused` stops the dispute.
result_disputed = Signal()
