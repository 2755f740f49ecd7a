from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Membership, Role, User
from accounts.signals import person_anonymised, person_renamed
from tournaments.api.models import KeyedRequest, Token


@receiver(post_save, sender=Membership)
def _end_tokens_with_the_role(instance: Membership, created: bool, **kwargs: Any) -> None:
    """For good: they do not come back if the role does."""
    if not created and instance.role != Role.ORGANISER:
        Token.objects.filter(membership=instance).delete()


@receiver(person_renamed)
def _drop_replies_that_name(person: User, **kwargs: Any) -> None:
    naming = KeyedRequest.objects.filter(reply__contains=str(person.public_id))
    naming.update(reply="", is_reply_dropped=True)


@receiver(person_anonymised)
def _drop_replies_that_may_mention(person: User, **kwargs: Any) -> None:
    """Descriptions and announcements can hold the name too."""
    clubs = person.places.values("entry__tournament__club")
    mentioning = KeyedRequest.objects.filter(token__membership__club__in=clubs).exclude(reply="")
    mentioning.update(reply="", is_reply_dropped=True)
