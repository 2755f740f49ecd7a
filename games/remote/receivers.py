"""What happens to outside bots when something happens elsewhere."""

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import person_anonymised
from games.casual.models import Room
from games.casual.signals import played_again
from games.remote import services
from games.remote.selectors import bots_of


@receiver(person_anonymised)
def _revoke_their_bots(person: User, **arguments: object) -> None:
    """Once the owner is anonymised, nobody could revoke them."""
    for bot in bots_of(person):
        services.revoke(bot)


@receiver(played_again)
def _keep_their_seats(previous: Room, room: Room, **arguments: object) -> None:
    services.reseat_bots(previous.match, room.match)
