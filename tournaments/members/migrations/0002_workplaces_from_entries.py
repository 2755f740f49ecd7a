"""Lists each club's workplaces from its entries, and gives each member that of their latest entry."""

import unicodedata
from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count


def _key(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())[:200]


def list_workplaces(apps: Any, schema_editor: Any) -> None:
    """The commonest spelling becomes the name. The entries themselves do not change."""
    Workplace, Membership = (apps.get_model("accounts", name) for name in ("Workplace", "Membership"))
    entries = apps.get_model("tournaments", "Entry").objects.filter(tournament__is_demo=False)
    spellings = entries.values_list("tournament__club", "club").annotate(uses=Count("pk"))
    places = {}
    for club, text, _uses in spellings.order_by("-uses", "club"):
        if (key := _key(text)) and (club, key) not in places:
            places[club, key] = Workplace.objects.create(club_id=club, name=text, key=key)

    players = apps.get_model("tournaments", "Player").objects.filter(entry__in=entries, user__isnull=False)
    in_order = players.order_by("entry__tournament__date", "pk")
    latest = {
        (club, user): places[club, _key(text)]
        for club, user, text in in_order.values_list("entry__tournament__club", "user", "entry__club")
        if _key(text)
    }
    members = defaultdict(list)
    for (_club, user), place in latest.items():
        members[place].append(user)
    for place, users in members.items():
        Membership.objects.filter(club=place.club_id, user__in=users).update(workplace=place)


def forget_workplaces(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "Workplace").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("members", "0001_initial"), ("tournaments", "0006_settled_version")]

    operations = [migrations.RunPython(list_workplaces, forget_workplaces)]
