"""Following a person who changes their name, masks it, or is anonymised."""

import re
from collections.abc import Callable
from typing import Any

from django.db.models import Q, TextField

from accounts.models import Club, User
from tournaments.models import ClubTemplate, Decision, Entry, Note, Player, Tournament
from tournaments.selectors.steps import entries_ever_joined
from tournaments.services.changes import touch
from tournaments.services.steps import rewrite

_LATIN = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_FREE_TEXT = {
    *("venue", "hosted_by", "organised_by", "sponsor"),
    *(field.name for field in Tournament._meta.fields if isinstance(field, TextField)),
}


def follow_renaming(person: User, **kwargs: Any) -> None:
    for pk in _tournaments_of(person):
        touch(pk)


def follow_club_change(instance: Club, **kwargs: Any) -> None:
    for pk in instance.tournaments.order_by("pk").values_list("pk", flat=True):
        touch(pk)


def erase_name(person: User, former_name: str, **kwargs: Any) -> None:
    """Takes the name out of their entries' names, and out of the free text of their tournaments."""
    entries = entries_ever_joined(person)
    tournaments = sorted({*_tournaments_of(person), *entries.values()})
    for pk in tournaments:
        touch(pk)
    if not former_name:
        return
    namesakes = User.objects.filter(places__entry__tournament__in=tournaments, name__contains=former_name)
    longer_names = {name for name in namesakes.values_list("name", flat=True) if name != former_name}
    # Longest first, so that 张三丰 is found whole and spared when 张三 goes.
    names = re.compile("|".join(map(_whole, [*sorted(longer_names, key=len, reverse=True), former_name])))

    def erased(text: str) -> str:
        return names.sub(lambda found: "*" if found[0] == former_name else found[0], text)

    rewrite(tournaments, Entry, "name", erased, only=entries)
    # One character identifies nobody, and is part of too many other words.
    if len(former_name) > 1:
        for note in Note.objects.filter(tournament__in=tournaments, text__contains=former_name):
            note.text = erased(note.text)
            note.save(update_fields=["text"])
        for setting in _FREE_TEXT:
            rewrite(tournaments, Tournament, setting, erased)
        _edit_templates(tournaments, erased)


def _edit_templates(tournament_ids: list[int], edit: Callable[[str], str]) -> None:
    """A template keeps a copy of a tournament's free text, and would publish it again."""
    clubs = Tournament.objects.filter(pk__in=tournament_ids).values("club")
    for template in ClubTemplate.objects.filter(club__in=clubs):
        template.settings |= {
            name: edit(template.settings[name]) for name in _FREE_TEXT & template.settings.keys()
        }
        template.save(update_fields=["settings"])


def _whole(name: str) -> str:
    """A pattern that does not find "Ann" in "Announcement". Chinese has no such bounds between words."""
    before = f"(?<!{_LATIN})" if re.match(_LATIN, name[0]) else ""
    after = f"(?!{_LATIN})" if re.match(_LATIN, name[-1]) else ""
    return before + re.escape(name) + after


def _tournaments_of(person: User) -> list[int]:
    played = Q(pk__in=Player.objects.filter(user=person).values("entry__tournament"))
    ran = Q(pk__in=Decision.with_undone.filter(author=person).values("tournament"))
    return list(Tournament.objects.filter(played | ran).order_by("pk").values_list("pk", flat=True))
