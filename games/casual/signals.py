from django.dispatch import Signal

# Sent inside the transaction in which "play again" opens a room. Arguments: previous and room.
played_again = Signal()
