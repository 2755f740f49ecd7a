import secrets
from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games import clock
from tournaments.formats.brackets import Section
from tournaments.formats.phases import Phase
from tournaments.formats.plan import Deal, StagePlan
from tournaments.formats.results import Side
from tournaments.formats.state import Settled
from tournaments.models.entries import Entry, Player
from tournaments.models.match_settings import MatchSettings
from tournaments.models.recorded import Recorded
from tournaments.models.tournament import Tournament
from tournaments.wording.labels import SECTIONS, group_name
from tournaments.wording.plans import stage_name
from tournaments.wording.rounds import phase_title, round_title


class Stage(Recorded):
    """What has been settled about one stage of the tournament's `plan`. See `formats.state`."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="stages")
    number = models.PositiveSmallIntegerField()
    lineup = models.JSONField(default=list)
    round_count = models.PositiveSmallIntegerField(null=True)
    schedules = models.JSONField(default=list)
    club_sizes = models.JSONField(default=list)
    hand_groups = models.JSONField(default=list)
    cuts = models.JSONField(default=list)

    class Meta:
        verbose_name = _("stage")
        verbose_name_plural = _("stages")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")]

    def __str__(self) -> str:
        return stage_name(self.plan)

    @property
    def plan(self) -> StagePlan:
        return self.tournament.stage_plans[self.number - 1]

    @property
    def settled(self) -> Settled:
        schedules = [
            [[(tuple(first), tuple(second)) for first, second in tables] for tables in rounds]
            for rounds in self.schedules
        ]
        return Settled(self.lineup, self.round_count, schedules, self.club_sizes)


class Round(Recorded):
    """Rounds are numbered through the whole tournament. Only the last published one can be in play."""

    class Status(models.TextChoices):
        DRAFT = "draft", pgettext_lazy("round", "Draft")
        PUBLISHED = "published", pgettext_lazy("round", "Published")
        STARTED = "started", pgettext_lazy("round", "In play")
        CLOSED = "closed", pgettext_lazy("round", "Closed")

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="rounds", verbose_name=_("tournament")
    )
    number = models.PositiveSmallIntegerField()
    # The stages that play in it, side by side.
    stage_numbers = models.JSONField(default=list)
    # How far each of them had got when it was drawn, as `formats.phases.Phase`.
    phases = models.JSONField(default=list)
    # Where the plan gives its stage days.
    date = models.DateField(_("date"), null=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    seed = models.PositiveIntegerField(_("seed for drawing lots"))
    # Changes with the pairings: a form sends back the one that it was made from.
    revision = models.BigIntegerField()
    # A result or an entry has changed since the draw, so the organiser is offered a new one.
    is_outdated = models.BooleanField(default=False)
    # By pairing, the tables that were still playing when it was drawn: see `selectors.slow_tables`.
    drawn_from = models.JSONField(default=dict)
    # While a draft's lot is on the projector: how many of its picks the hall has seen.
    revealed = models.PositiveIntegerField(null=True)
    starts_at = models.DateTimeField(null=True, db_index=True)
    started_at = models.DateTimeField(null=True)
    # These two are by the site's clock, `games.clock`. The other times are by the system's.
    ends_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    # When the last result came in.
    completed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return round_title(self.tournament.stage_plans, self.number, self.stage_phases)

    @property
    def in_sentence(self) -> str:
        """Its title, for the middle of a sentence."""
        return round_title(self.tournament.stage_plans, self.number, self.stage_phases, in_sentence=True)

    @property
    def stage_phases(self) -> list[Phase]:
        return [Phase(**phase) for phase in self.phases]

    @property
    def stages(self) -> list[StagePlan]:
        plan = self.tournament.stage_plans
        return [plan[number - 1] for number in self.stage_numbers]

    @property
    def minutes(self) -> int | None:
        """A hall has one clock, which runs for as long as any of its stages plays."""
        limits = [self.tournament.match_settings(number).minutes for number in self.stage_numbers]
        return max(filter(None, limits), default=None)

    @property
    def has_started(self) -> bool:
        return self.status in (self.Status.STARTED, self.Status.CLOSED)

    @property
    def is_sealed(self) -> bool:
        """In duplicate, what happens at a table stays there until every table has finished."""
        return self.completed_at is None and self.tournament.is_duplicate

    @property
    def seconds_left(self) -> int | None:
        """On the round's clock, or None when it has none running."""
        if self.ends_at is None or self.completed_at:
            return None
        return max(0, round((self.ends_at - (self.paused_at or clock.moment())).total_seconds()))

    @property
    def closings(self) -> list[tuple[str, int]]:
        """The seconds until no new hand may begin, for each stage that stops before the clock does.

        A stage is named only where the stages of the round differ.
        """
        left, whole = self.seconds_left, self.minutes
        if left is None or whole is None:
            return []
        stages = [self.tournament.match_settings(number) for number in self.stage_numbers]
        early = [whole - each.minutes + each.closing_minutes if each.minutes else 0 for each in stages]
        names = [stage_name(each.stage) for each in stages] if len(set(early)) > 1 else [""]
        return [
            (name, max(0, left - 60 * minutes))
            for name, minutes in zip(names, early, strict=False)
            if minutes
        ]

    @property
    def appeals_close_at(self) -> datetime | None:
        """None while the round is still being played."""
        if self.completed_at is None:
            return None
        return self.completed_at + timedelta(minutes=self.tournament.appeal_minutes)


def _new_token() -> str:
    return secrets.token_urlsafe(16)


class Pairing(Recorded):
    """One table of a round, or a bye: what the public calls a match. Load many with `selectors.pairings`.

    The first side is East-West (seats 0 and 2). Partners are set only in an individual event.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings", verbose_name=_("round"))
    stage_number = models.PositiveSmallIntegerField(_("stage"), default=1)
    table = models.PositiveIntegerField(pgettext_lazy("pairing", "table"), null=True)
    # Two teams' tables share a `meeting`, and `slot` (from 0) says which of their pairs play at each.
    meeting = models.PositiveIntegerField()
    slot = models.PositiveSmallIntegerField(default=0)
    first = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    first_partner = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    second_partner = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    # Not a bye: the entry asked to miss the round, did not come, or has no opponent in a club match.
    is_rest = models.BooleanField(default=False)
    # The group's number, from 1, and the id of the bracket's node.
    group = models.PositiveSmallIntegerField(null=True)
    node = models.CharField(max_length=30, blank=True)
    # Why the draw made it, for `wording.reasons`.
    reasons = models.JSONField(default=list)
    token = models.CharField(max_length=32, unique=True, default=_new_token)
    match = models.OneToOneField("games.Match", models.PROTECT, null=True, related_name="pairing")
    # The newest of its `results`.
    result = models.OneToOneField("ResultRecord", models.PROTECT, null=True, related_name="+")
    # The side that won the extra hand, when two teams finish level in a knockout.
    decider = models.PositiveSmallIntegerField(null=True)
    # A correction changed who should have played it, so it counts for nothing.
    is_void = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("pairing")
        verbose_name_plural = _("pairings")
        ordering = ["round_id", "meeting", "slot"]
        constraints = [
            models.UniqueConstraint(fields=["round", "meeting", "slot"], name="one_pairing_a_slot")
        ]

    def __str__(self) -> str:
        if self.table is None:
            return gettext("%(round)s, no table") % {"round": self.round}
        return gettext("%(round)s, table %(table)s") % {"round": self.round, "table": self.table}

    @property
    def label(self) -> str:
        """What tells it from its round's other tables: its stage, its group, that it is for third place."""
        phases, is_third = self.round.stage_phases, self.node.startswith(Section.THIRD_PLACE)
        if len(phases) < 2 and not self.group and not is_third:
            return ""
        plan, parts = self.round.tournament.stage_plans, []
        stage = plan[self.stage_number - 1]
        for phase in phases if len(phases) > 1 else ():
            if phase.stage == stage.number:
                parts.append(phase_title(plan, phase) if phase.finals and not is_third else stage_name(stage))
        if self.group:
            parts.append(self.first.division if stage.deal == Deal.DIVISION else group_name(self.group))
        if is_third:
            parts.append(str(SECTIONS[Section.THIRD_PLACE]))
        return " · ".join(parts)

    @property
    def settings(self) -> MatchSettings:
        return self.round.tournament.match_settings(self.stage_number)

    @property
    def node_key(self) -> tuple[int, str]:
        """Its key in `StageState.nodes`."""
        return (self.group or 1) - 1, self.node

    @property
    def is_bye(self) -> bool:
        return self.second_id is None and not self.is_rest

    @property
    def side_ids(self) -> tuple[Side, Side]:
        return (
            tuple(filter(None, (self.first_id, self.first_partner_id))),
            tuple(filter(None, (self.second_id, self.second_partner_id))),
        )

    @property
    def sides(self) -> tuple[list[Entry], list[Entry]]:
        """Each side's entries. The second side is empty for a bye or a rest."""
        return (
            list(filter(None, (self.first, self.first_partner))),
            list(filter(None, (self.second, self.second_partner))),
        )

    @property
    def removed_entries(self) -> list[Entry]:
        """Those that forfeited here, and whose forfeits have put them out of the tournament."""
        if self.result is None:
            return []
        return [
            entry
            for side, entries in enumerate(self.sides)
            for entry in entries
            if entry.status == Entry.Status.REMOVED and self.result.value.is_forfeited_by(side)
        ]

    @cached_property
    def seating(self) -> list[Player | None]:
        """Who sits in seats 0 to 3."""
        seated = {seat.position: seat.player for seat in self.seats.select_related("player__user")}
        return [seated.get(position) for position in range(4)]


class Seat(Recorded):
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pairing", "position"], name="one_player_a_seat")]

    def __str__(self) -> str:
        return f"{self.pairing}: {self.player}"
