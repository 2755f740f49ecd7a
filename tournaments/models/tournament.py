import json
import secrets
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Club
from games.engine.rules import make_rules
from tournaments.formats.awards import Band
from tournaments.formats.club_totals import ClubRule
from tournaments.formats.plan import Plan
from tournaments.formats.plan_json import read_plan, write_plan
from tournaments.formats.presets import STANDARD
from tournaments.formats.scheme import Basis, Scheme
from tournaments.models import _validators
from tournaments.models.match_settings import MatchSettings
from tournaments.models.recorded import Recorded
from tournaments.wording.plans import plan_name


class Format(models.TextChoices):
    """Short names for the usual plans, and for the kind of entry: pairs, individuals or teams."""

    SWISS = "swiss", _("Swiss")
    SWISS_KNOCKOUT = "swiss_knockout", _("Swiss, then a knockout")
    ROUND_ROBIN = "round_robin", _("Round robin")
    GROUPS_KNOCKOUT = "groups_knockout", _("Groups, then a knockout")
    KNOCKOUT = "knockout", _("Knockout")
    DOUBLE_KNOCKOUT = "double_knockout", _("Double knockout")
    INDIVIDUAL = "individual", _("Individual event")
    TEAM = "team", _("Team event")


# The short way to give a plan.
FORMAT_SETTINGS = frozenset(
    {
        *("format", "team_format", "round_count", "first_round", "keep_clubs_apart"),
        *("double_round_robin", "group_count", "knockout_size", "third_place"),
    }
)
MAX_BOARDS = 16


def _default_plan() -> list[dict[str, Any]]:
    return write_plan(read_plan([{"system": "swiss"}]))


def _default_scoring() -> dict[str, Any]:
    return STANDARD.to_json()


def _default_club_totals() -> dict[str, Any]:
    return ClubRule().to_json()


@lru_cache(maxsize=256)
def _parsed_plan(text: str) -> Plan:
    return read_plan(json.loads(text))


@lru_cache(maxsize=256)
def _parsed_scheme(text: str) -> Scheme:
    scoring, overrides = json.loads(text)
    return Scheme.from_json(scoring).changed(overrides)


def _without_defaults(band: dict[str, Any]) -> dict[str, Any]:
    usual = (("among", "all"), ("only", ""), ("stage", 0))
    return {key: value for key, value in band.items() if (key, value) not in usual}


def _new_seed() -> int:
    return secrets.randbelow(1_000_000)


def _site_time_zone() -> str:
    return str(settings.TIME_ZONE)


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Tournament(Recorded):
    """Every editable field but `club` is a setting, changed through `services.tournaments`."""

    UNRECORDED = ("version", "settled_version", "advance_at", "opening_step")

    class Status(models.TextChoices):
        UPCOMING = "upcoming", pgettext_lazy("tournament", "Not started")
        RUNNING = "running", pgettext_lazy("tournament", "In progress")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")

    class Visibility(models.TextChoices):
        PUBLIC = "public", pgettext_lazy("visibility", "Public")
        UNLISTED = "unlisted", _("Anyone with the link")
        PRIVATE = "private", _("Club members only")

    class Spectators(models.TextChoices):
        FORBIDDEN = "forbidden", _("No spectators")
        PUBLIC = "public", _("Spectators see only the cards played")
        DELAYED = "delayed", _("Spectators see all cards, some hands behind")

    class FirstRound(models.TextChoices):
        SEEDED = "seeded", _("Strong against weak, by seed")
        DRAWN = "drawn", _("Drawn by lot")

    class Preset(models.TextChoices):
        SUQIAN = "suqian", _("Suqian rules")
        NATIONAL = "national", _("National competition rules")

    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments", verbose_name=_("club"))
    slug = models.SlugField(_("short name in addresses"), unique=True)
    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), blank=True, max_length=5000)
    venue = models.CharField(_("venue"), max_length=100, blank=True)
    hosted_by = models.CharField(_("hosted by"), max_length=200, blank=True)
    organised_by = models.CharField(_("organised by"), max_length=200, blank=True)
    sponsor = models.CharField(_("sponsor"), max_length=200, blank=True)
    # The digest that names its file, which `services.logos` stores.
    logo = models.CharField(_("logo"), max_length=32, blank=True, validators=[_validators.validate_logo])
    # The organiser's own paragraphs of the regulations. The rest is written from the settings.
    eligibility = models.TextField(_("who may enter"), blank=True, max_length=5000)
    how_to_enter = models.TextField(_("how to enter"), blank=True, max_length=5000)
    other_rules = models.TextField(_("other rules"), blank=True, max_length=5000)
    contact = models.TextField(_("whom to contact"), blank=True, max_length=5000)
    date = models.DateField(_("date"), default=timezone.localdate)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default=_site_time_zone, validators=[_validators.validate_time_zone]
    )
    is_online = models.BooleanField(_("played online"), default=False)
    visibility = models.CharField(
        _("who can see it"), max_length=10, choices=Visibility, default=Visibility.PUBLIC
    )

    # The stages, as `formats.plan_json` writes them. Play goes by this alone.
    plan = models.JSONField(_("stages"), default=_default_plan, validators=[_validators.validate_plan])
    # The settings from here to `team_format` are a short way to give a plan, which the API and `simulate`
    # offer. `services._formats` keeps the two in step.
    format = models.CharField(_("format"), max_length=20, choices=Format, default=Format.SWISS)
    round_count = models.PositiveSmallIntegerField(
        _("number of rounds"),
        null=True,
        blank=True,
        validators=_between(1, 99),
        help_text=_("For Swiss and individual events. Leave it empty to go by the number of entries."),
    )
    first_round = models.CharField(
        _("first round"), max_length=10, choices=FirstRound, default=FirstRound.SEEDED
    )
    keep_clubs_apart = models.BooleanField(_("keep entries of one club apart"), default=False)
    double_round_robin = models.BooleanField(_("everyone meets twice in a round robin"), default=False)
    group_count = models.PositiveSmallIntegerField(
        _("number of groups"), default=2, validators=_between(1, 256)
    )
    knockout_size = models.PositiveSmallIntegerField(
        _("entries that reach the knockout"), default=4, validators=_between(2, 1024)
    )
    third_place = models.BooleanField(_("play for third place"), default=False)
    team_size = models.PositiveSmallIntegerField(_("pairs in a team"), default=2, validators=_between(1, 16))
    team_format = models.CharField(
        _("format for the teams"),
        max_length=20,
        default=Format.SWISS,
        choices=[choice for choice in Format.choices if choice[0] not in ("individual", "team")],
    )
    is_duplicate = models.BooleanField(
        _("duplicate: every table plays the same cards"),
        default=False,
        help_text=_("For a Swiss, a round robin, an individual event, or teams of two pairs."),
    )
    board_count = models.PositiveSmallIntegerField(
        _("boards a round"), default=4, validators=_between(1, MAX_BOARDS)
    )
    seed = models.PositiveIntegerField(
        _("seed for drawing lots"), default=_new_seed, validators=_between(0, 2**31 - 1)
    )

    # `Scheme.to_json()`, whole, so that a changed default cannot rank a past event again.
    scoring = models.JSONField(
        _("scoring"), default=_default_scoring, blank=True, validators=[_validators.validate_scoring]
    )
    # The arguments of each `Band`: [{"name": "一等奖", "places": 2}, {"name": "二等奖", "percent": 20}].
    prizes = models.JSONField(_("awards"), default=list, blank=True, validators=[_validators.validate_awards])
    leavers_keep_prizes = models.BooleanField(
        _("an entry that leaves before the end keeps its prize and its club points"), default=True
    )
    # `ClubRule.to_json()`, whole.
    club_totals = models.JSONField(
        _("club totals"),
        default=_default_club_totals,
        blank=True,
        validators=[_validators.validate_club_totals],
    )
    rules_preset = models.CharField(_("rules"), max_length=20, choices=Preset, default=Preset.SUQIAN)
    rules_options = models.JSONField(
        _("changes to the rules"), default=dict, blank=True, validators=[_validators.validate_rules_options]
    )
    match_hands = models.PositiveSmallIntegerField(
        _("most hands in a match"), null=True, blank=True, validators=_between(1, 99)
    )
    match_minutes = models.PositiveSmallIntegerField(
        _("minutes for a match"), null=True, blank=True, validators=_between(1, 600)
    )
    closing_minutes = models.PositiveSmallIntegerField(
        _("last minutes in which no new hand begins"), default=0, validators=_between(0, 599)
    )
    ready_seconds = models.PositiveSmallIntegerField(
        _("seconds to get ready once the other three are"), default=120, validators=_between(10, 1800)
    )
    tribute_seconds = models.PositiveSmallIntegerField(
        _("seconds to pay tribute"), default=20, validators=_between(1, 600)
    )
    return_seconds = models.PositiveSmallIntegerField(
        _("seconds to return a card"), default=40, validators=_between(1, 600)
    )
    lead_seconds = models.PositiveSmallIntegerField(
        _("seconds for the opening lead"), default=40, validators=_between(1, 600)
    )
    play_seconds = models.PositiveSmallIntegerField(
        _("seconds for other plays"), default=20, validators=_between(1, 600)
    )
    break_seconds = models.PositiveIntegerField(
        _("break before the next round starts by itself, in seconds"),
        null=True,
        blank=True,
        validators=_between(0, 7 * 24 * 3600),
        help_text=_("Leave it empty to start each round yourself."),
    )
    appeal_minutes = models.PositiveSmallIntegerField(
        _("minutes for appeals after a round"), default=30, validators=_between(0, 7 * 24 * 60)
    )

    spectators = models.CharField(
        _("spectators"), max_length=10, choices=Spectators, default=Spectators.PUBLIC
    )
    spectator_delay = models.PositiveSmallIntegerField(
        _("hands that spectators stay behind"), default=1, validators=_between(1, 99)
    )
    public_hands = models.BooleanField(_("the public may replay finished hands"), default=False)

    signup_open = models.BooleanField(_("sign-up is open"), default=False)
    capacity = models.PositiveIntegerField(
        _("most entries"), null=True, blank=True, validators=_between(2, 100_000)
    )
    workplace_quota = models.PositiveSmallIntegerField(
        _("most entries from one workplace"),
        null=True,
        blank=True,
        validators=_between(1, 9999),
        help_text=_("Further ones join the waiting list. Sign-up then asks everybody for a workplace."),
    )
    signup_alone = models.BooleanField(_("people may sign up alone and be given a partner"), default=False)
    asks_contact = models.BooleanField(_("sign-up asks for a phone number or other contact"), default=False)
    asks_sex = models.BooleanField(_("sign-up asks each player's sex"), default=False)
    entry_fee = models.CharField(
        _("entry fee"),
        max_length=100,
        blank=True,
        help_text=_("Such as “20 yuan each”. With a fee, the list of entries lets you mark who has paid."),
    )
    requires_check_in = models.BooleanField(_("draw only entries that have checked in"), default=False)
    admits_bots = models.BooleanField(_("bots may enter"), default=False)

    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.UPCOMING, editable=False
    )
    # The plan was given as such, and not by a format. It is then held to the number of entries before play.
    has_own_plan = models.BooleanField(default=False, editable=False)
    # Called off, or made by mistake. It then counts as finished, and is in no list and no rating.
    is_cancelled = models.BooleanField(default=False, editable=False)
    # Played by bots for newcomers, any of whom may take a bot's seat.
    is_demo = models.BooleanField(default=False, editable=False)
    # Rises with every change to anything shown, for caches and ETags. Taken from the clock, so values skip.
    version = models.BigIntegerField(default=0, editable=False)
    # The same, but not for an online table's running score. That changes far more often, and ranks nobody.
    settled_version = models.BigIntegerField(default=0, editable=False)
    # New with every change of settings, and put back by an undo. A form sends back the one that it showed.
    revision = models.PositiveIntegerField(default=1, editable=False)
    # When the periodic task should close the round and draw the next.
    advance_at = models.DateTimeField(null=True, editable=False, db_index=True)
    # While a round's online tables are still being opened: the id of the step that started it.
    opening_step = models.BigIntegerField(null=True, editable=False, db_index=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    finished_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public:tournament", args=[self.slug])

    def clean(self) -> None:
        # Field validators skip empty values, even those of the wrong kind.
        for name, kind in (
            ("scoring", dict),
            ("rules_options", dict),
            ("prizes", list),
            ("club_totals", dict),
        ):
            if not getattr(self, name):
                setattr(self, name, kind())
        self.prizes = [_without_defaults(band) for band in self.prizes]
        self.club_totals = self.club_rule.to_json()
        if self.slug == "new":
            raise ValidationError({"slug": _("This short name is reserved.")})
        if self.is_duplicate:
            self._clean_duplicate()

    def _clean_duplicate(self) -> None:
        # A knockout of pairs sets two against each other that held different cards.
        if self.format != Format.TEAM and any(stage.is_knockout for stage in self.stage_plans):
            message = _(
                "Pairs cannot play a knockout as duplicate, because opponents never hold the same cards. "
                "Choose a Swiss, a round robin, an individual event or a team event."
            )
            raise ValidationError({"plan" if self.has_own_plan else "format": message})
        if self.format == Format.TEAM and self.team_size != 2:
            raise ValidationError({"team_size": _("In duplicate a team has two pairs, one for each room.")})

    @property
    def logo_url(self) -> str:
        return reverse("public:logo", args=[self.logo]) if self.logo else ""

    @property
    def zone_name(self) -> str:
        """To follow a time of day."""
        return (
            str(_("Beijing time")) if self.time_zone == "Asia/Shanghai" else self.time_zone.replace("_", " ")
        )

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def stage_plans(self) -> Plan:
        return _parsed_plan(json.dumps(self.plan))

    @property
    def plan_name(self) -> str:
        if self.has_own_plan:
            return plan_name(self.stage_plans, teams=self.format == Format.TEAM)
        return str(self.get_format_display())

    @property
    def scheme(self) -> Scheme:
        """The scoring of every stage that has none of its own. For a match, ask `match_settings`."""
        return _parsed_scheme(json.dumps([self.scoring, {}]))

    @property
    def bands(self) -> list[Band]:
        return [Band(**band) for band in self.prizes]

    @property
    def awards(self) -> list[dict[str, Any]]:
        """The API's older name for the prizes of the whole field."""
        return [band for band in self.prizes if Band(**band).is_overall]

    @property
    def club_rule(self) -> ClubRule:
        return ClubRule.from_json(self.club_totals)

    def match_settings(self, stage_number: int) -> MatchSettings:
        stage = self.stage_plans[stage_number - 1]
        scheme = _parsed_scheme(json.dumps([self.scoring, stage.scoring]))
        options = {**self.rules_options, **stage.rules}
        if scheme.basis == Basis.HAND_POINTS:
            # Every hand is then at one level: 2, unless the options name another.
            options["fixed_level"] = options.get("fixed_level") or "2"
        hand_limit = scheme.hand_count or stage.hands or self.match_hands
        return MatchSettings(
            stage,
            scheme,
            make_rules(self.rules_preset, options),
            minutes=stage.minutes or self.match_minutes,
            closing_minutes=self.closing_minutes if stage.closing_minutes is None else stage.closing_minutes,
            hand_limit=self.board_count if self.is_duplicate else hand_limit,
            needs_winner=stage.is_knockout and self.tables_per_meeting == 1,
        )

    @property
    def has_rooms(self) -> bool:
        """Team duplicate: a meeting's second table is the closed room, where the teams change sides."""
        return self.is_duplicate and self.format == Format.TEAM

    @property
    def system(self) -> Format:
        """The format that names its plan: in a team event, the one that the teams play."""
        return Format(self.team_format if self.format == Format.TEAM else self.format)

    @property
    def tables_per_meeting(self) -> int:
        return self.team_size if self.format == Format.TEAM else 1

    @property
    def players_per_entry(self) -> int:
        """A team may have more, as reserves, or fewer, and then forfeits its last tables."""
        return 1 if self.format == Format.INDIVIDUAL else 2 * self.tables_per_meeting
