"""What the page of a club night posts: the ticks, the newcomers, and who goes with whom."""

import secrets
from collections import defaultdict
from functools import cached_property
from itertools import zip_longest

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.names import comparable
from core.errors import Refused
from core.forms import BoundedForm
from core.text import checked_text, clean_name
from tournaments.clubs.selectors import Attendee, Night, next_name
from tournaments.clubs.services import check_number
from tournaments.formats.partners import Partnered
from tournaments.models import Format, Tournament
from tournaments.rosters.services import check_typed_name, people_listed
from tournaments.selectors.identities import Identity, Mention, answers_in, identify
from tournaments.selectors.people import load_last_appearances


class RepeatForm(BoundedForm):
    name = NameField(label=_("Name of the event"), max_length=100)
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}))
    # Chosen beforehand, so that a form that is sent twice makes one event.
    slug = forms.SlugField(max_length=50, widget=forms.HiddenInput)

    def __init__(self, source: Tournament, posted: QueryDict) -> None:
        today = timezone.localdate()
        usual = {
            "name": next_name(source, today),
            "date": today.isoformat(),
            "slug": f"{today:%Y%m%d}-{secrets.token_hex(3)}",
        }
        super().__init__(usual | posted.dict())


class Attendance:
    def __init__(self, night: Night, posted: QueryDict) -> None:
        self.night, self.posted = night, posted
        self.ticked = set(posted.getlist("came"))
        typed = zip_longest(posted.getlist("newcomer"), posted.getlist("workplace"), fillvalue="")
        self.typed = [
            (clean_name(name), clean_name(place)) for name, place in typed if (name + place).strip()
        ]
        self.unread = posted.get("pasted", "").strip()
        self.notes: list[str] = []

    def read_pasted(self) -> None:
        """Members are ticked. Anybody else, or who is in doubt, gets a newcomer's row."""
        mentions, self.notes = people_listed(self.unread)
        check_number(len(mentions))
        tickable = {each.known.user.pk for each in self.night.regulars}
        typed = {comparable(name) for name, _workplace in self.typed}
        for each in identify(self.night.event.club_id, mentions):
            pk = each.person.user.pk if each.person and not each.note else None
            if pk in tickable:
                self.ticked.add(str(pk))
            elif pk not in self.night.entered and comparable(each.mention.name) not in typed:
                self.typed.append((each.mention.name, each.mention.details["workplace"]))
        self.unread = ""

    def check(self) -> None:
        check_number(len(self.ticked) + len(self.typed))
        for name, workplace in self.typed:
            check_typed_name(checked_text(name, 60))
            checked_text(workplace, 100)
        if gone := self.ticked - {str(each.known.user.pk) for each in self.night.regulars}:
            self.ticked -= gone
            message = gettext(
                "Somebody whom you ticked has since been entered, merged or removed. Look again."
            )
            raise Refused("stale", message)

    @cached_property
    def newcomers(self) -> list[Identity]:
        """Where a name is taken to be a member, the organiser can still say that it is somebody else."""
        club_id = self.night.event.club_id
        mentions = [
            Mention(f"{row}-{comparable(name)}", name, {"workplace": workplace}, row)
            for row, (name, workplace) in enumerate(self.typed, 1)
        ]
        found = identify(club_id, mentions, answers_in(self.posted))
        for each in found:
            if each.person and not each.options:
                each.options = [each.person]
                load_last_appearances(club_id, each.options)
        return found

    @cached_property
    def people(self) -> list[Attendee]:
        """A typed name that turns out to be ticked or entered already counts once."""
        night = self.night
        known = [each.known for each in night.regulars if str(each.known.user.pk) in self.ticked]
        people = {person.key: person for person in map(night.attendee, known)}
        for each in self.newcomers:
            typed = each.mention.details["workplace"]
            if each.person is None:
                people[f"new{each.mention.key}"] = Attendee(
                    f"new{each.mention.key}", each.mention.name, typed
                )
            elif each.person.user.pk not in night.entered:
                member = night.attendee(each.person)
                people.setdefault(member.key, Attendee(member.key, member.person, member.workplace or typed))
        return list(people.values())

    @property
    def was_shown(self) -> bool:
        """Whether these are the very people whose pairs the page showed."""
        shown = {name.removeprefix("group-") for name in self.posted if name.startswith("group-")}
        return shown == {person.key for person in self.people}

    def numbers(self) -> list[str]:
        return [self.posted.get(f"group-{person.key}", "").strip() for person in self.people]

    def as_numbered(self) -> Partnered:
        """Those who have the same number play together, in the order in which the page showed them."""
        groups, size = defaultdict(list), self.night.size
        order = {name.removeprefix("group-"): rank for rank, name in enumerate(self.posted)}
        for place, number in sorted(enumerate(self.numbers()), key=lambda n: order[self.people[n[0]].key]):
            if number and not (number.isdecimal() and len(number) < 5):
                raise Refused("bad_number", gettext("“%(text)s” is not a number.") % {"text": number[:20]})
            groups[int(number) if number else None].append(place)
        left_over = groups.pop(None, [])
        for key, group in groups.items():
            if len(group) < size or (len(group) > size and self.night.event.format != Format.TEAM):
                message = gettext("Number %(number)s needs %(size)s people, and has: %(names)s.")
                names = " / ".join(str(self.people[place]) for place in group)
                raise Refused("wrong_size", message % {"number": key, "size": size, "names": names})
        return Partnered([groups[key] for key in sorted(groups, key=lambda key: key or 0)], left_over)
