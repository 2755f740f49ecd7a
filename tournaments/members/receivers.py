from typing import Any

from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts import workplaces
from accounts.actors import Actor
from accounts.models import Membership, User, Workplace
from accounts.signals import person_anonymised, workplace_changed
from tournaments.members.models import Merge
from tournaments.members.services import follow_merges
from tournaments.models import Entry, Player, Tournament
from tournaments.services.entries import update_entry
from tournaments.services.undoing import Undoing, undone


@receiver(workplace_changed)
def _respell_entries(workplace: Workplace, actor: Actor, **kwargs: Any) -> None:
    """A finished tournament keeps its spellings, because its club totals and prizes rest on them."""
    keys = {workplace.key, *workplace.spellings.values_list("key", flat=True)}
    entries = Entry.objects.filter(tournament__club=workplace.club_id).exclude(club__in=["", workplace.name])
    for entry in entries.exclude(tournament__status=Tournament.Status.FINISHED).order_by("tournament", "pk"):
        if workplaces.key_of(entry.club) in keys:
            update_entry(entry, by=actor, club=workplace.name)


@receiver(undone)
def _follow_merges_made_since(change: Undoing, **kwargs: Any) -> None:
    if change.reversal.restored[Player] or change.reversal.rows_changing(Player, "user_id"):
        follow_merges(change.tournament.pk)


@receiver(person_anonymised)
def _forget_merges(person: User, **kwargs: Any) -> None:
    Merge.objects.filter(Q(kept=person) | Q(duplicate=person)).delete()


@receiver(post_delete, sender=Membership)
def _forget_details_of_duplicates(instance: Membership, **kwargs: Any) -> None:
    """The club keeps no contact of somebody who has left."""
    Merge.objects.filter(club=instance.club_id, duplicate__merged_into=instance.user_id).update(details={})
