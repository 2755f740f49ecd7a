from typing import Any

from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Membership, User
from accounts.signals import person_anonymised
from tournaments.rosters.models import GivenDetails


@receiver(person_anonymised)
def _forget_given_details(person: User, **kwargs: Any) -> None:
    GivenDetails.objects.filter(Q(user=person) | Q(user__merged_into=person)).delete()


@receiver(post_delete, sender=Membership)
def _forget_details_of_leaver(instance: Membership, **kwargs: Any) -> None:
    """The club keeps no contact of somebody who has left."""
    GivenDetails.objects.filter(club=instance.club_id, user=instance.user_id).delete()
