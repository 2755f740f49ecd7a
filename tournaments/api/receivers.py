from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Membership, Role, User
from accounts.signals import person_anonymised, person_renamed
from tournaments.api.models import KeyedRequest, Token
from tournaments.models import Player


@receiver(post_save, sender=Membership)
def _revoke_tokens_on_demotion(instance: Membership, created: bool, **kwargs: Any) -> None:
    """Deleted, so that they do not work again if the role is restored."""
    if not created and instance.role != Role.ORGANISER:
        Token.objects.filter(membership=instance).delete()


@receiver(person_renamed)
def _drop_replies_that_name(person: User, **kwargs: Any) -> None:
    naming = Q(reply__contains=str(person.public_id))
    if person.is_masked:
        # An entry that they have left no longer has their id, but may be named after them.
        naming |= _in_clubs_of(person.places.filter(is_replaced=True))
    _drop_replies(naming)


@receiver(person_anonymised)
def _drop_replies_that_may_mention(person: User, **kwargs: Any) -> None:
    """Descriptions and announcements can hold the name too."""
    _drop_replies(_in_clubs_of(person.places.all()) | Q(reply__contains=str(person.public_id)))


def _in_clubs_of(places: QuerySet[Player]) -> Q:
    return Q(token__membership__club__in=places.values("entry__tournament__club"))


def _drop_replies(which: Q) -> None:
    KeyedRequest.objects.filter(which).exclude(reply="").update(reply="", is_reply_dropped=True)
