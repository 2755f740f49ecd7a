"""Running a whole tournament through the real services, with bots or with made-up slips."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM
from accounts.models import Club
from core.errors import Refused
from games.engine.match import opening_score, score_hand
from games.flow.outcomes import final_levels
from games.services.clocks import play_out
from tournaments.formats.draws import check_entries
from tournaments.formats.duplicate import board_value
from tournaments.formats.individual import most_individual_rounds
from tournaments.formats.results import Result
from tournaments.models import Format, Pairing, Round, Tournament
from tournaments.models.tournament import MAX_BOARDS
from tournaments.selectors.pairings import unfinished
from tournaments.selectors.progress import level_meetings
from tournaments.services.draws import REPEATS, draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.people import Bot, Person
from tournaments.services.results import decide_tie, record_result
from tournaments.services.rounds import close_round, start_round
from tournaments.services.tournaments import create_tournament
from tournaments.wording.errors import refusing

_GROUP_SIZE = 4
_TAKE_A_NUMBER_OF_ROUNDS = (Format.SWISS, Format.SWISS_KNOCKOUT, Format.INDIVIDUAL, Format.TEAM)


@dataclass(frozen=True, slots=True)
class Simulation:
    slug: str
    format: Format
    entries: int
    rounds: int | None = None
    seed: int = 0
    hands: int = 4
    results_only: bool = False
    duplicate: bool = False


def simulate(plan: Simulation, report: Callable[[str], None]) -> Tournament:
    """Returns the finished tournament. `report` is told of progress."""
    if plan.rounds and plan.format not in _TAKE_A_NUMBER_OF_ROUNDS:
        report(_("This format's schedule decides the number of rounds."))
    tournament = _create(plan)
    chance = random.Random(plan.seed)
    while tournament.status != Tournament.Status.FINISHED:
        round = _draw(tournament, report)
        _play(round, plan, chance)
        report(_("Round %(number)s is over.") % {"number": round.number})
        tournament.refresh_from_db()
    return tournament


@transaction.atomic
def _create(plan: Simulation) -> Tournament:
    _check_size(plan)
    club = Club.objects.get_or_create(slug="simulations", defaults={"name": "Simulations"})[0]
    groups = max(plan.entries // _GROUP_SIZE, min(2, plan.entries // 2))
    tournament = create_tournament(
        club,
        by=SYSTEM,
        slug=plan.slug,
        name=plan.slug,
        format=plan.format.value,
        seed=plan.seed % 2**31,
        round_count=plan.rounds if plan.format in _TAKE_A_NUMBER_OF_ROUNDS else None,
        match_hands=plan.hands,
        is_duplicate=plan.duplicate,
        **({"board_count": plan.hands} if plan.duplicate else {}),
        group_count=min(groups, 256),
        knockout_size=min(2 * groups, 512) if plan.format == Format.GROUPS_KNOCKOUT else 4,
        is_online=not plan.results_only,
        admits_bots=not plan.results_only,
        public_hands=True,
    )

    chance = random.Random(plan.seed)

    def bot() -> Bot:
        # Given the same cards, a field of one kind of bot would play every table alike.
        return Bot(chance.choice(("basic", "random"))) if plan.duplicate else Bot()

    def players(number: int) -> list[Person]:
        places = range(1, tournament.players_per_entry + 1)
        return [f"Player {number}.{place}" if plan.results_only else bot() for place in places]

    add_entries(
        tournament, [NewEntry(players(n), name=f"Entry {n}") for n in range(1, plan.entries + 1)], by=SYSTEM
    )
    return tournament


def _check_size(plan: Simulation) -> None:
    individual = plan.format == Format.INDIVIDUAL
    with refusing():
        check_entries(range(plan.entries), needed=4 if individual else 2)
    if plan.duplicate and plan.hands > MAX_BOARDS:
        raise Refused(
            "too_many_boards", _("A duplicate round has at most %(most)s boards.") % {"most": MAX_BOARDS}
        )
    most = most_individual_rounds(plan.entries) if individual else plan.entries - 1 + plan.entries % 2
    if plan.format in _TAKE_A_NUMBER_OF_ROUNDS and (plan.rounds or 0) > most:
        message = _("%(entries)s entries can play at most %(most)s rounds without repeats.")
        raise Refused("too_many_rounds", message % {"entries": plan.entries, "most": most})


def _draw(tournament: Tournament, report: Callable[[str], None]) -> Round:
    try:
        return draw_round(tournament, by=SYSTEM)
    except Refused as refusal:
        if refusal.code not in REPEATS:
            raise
    report(_("The next round cannot be drawn without repeats, so it has as few as can be."))
    return draw_round(tournament, by=SYSTEM, allow_repeats=True)


def _play(round: Round, plan: Simulation, chance: random.Random) -> None:
    def secret() -> str:
        return f"{chance.getrandbits(256):064x}"

    round = start_round(round, by=SYSTEM, secrets=secret)
    for pairing in unfinished(round).select_related("match"):
        if pairing.match:
            play_out(pairing.match, secret)
        else:
            record_result(pairing, _random_slip(pairing, plan.hands, chance), by=SYSTEM)
    for pairing in level_meetings(round):
        decide_tie(pairing, chance.randrange(2), by=SYSTEM)
    close_round(round, by=SYSTEM)


def _random_slip(pairing: Pairing, hands: int, chance: random.Random) -> Result:
    """The levels after so many hands with random finishing orders."""
    if pairing.round.tournament.is_duplicate:
        return Result(boards=tuple(board_value(tuple(chance.sample(range(4), 4))) for _ in range(hands)))
    rules = pairing.settings.rules
    score = opening_score(rules)
    while score.hands < hands and score.winner is None:
        score = score_hand(score, chance.sample(range(4), 4), rules)
    first, second = levels = final_levels(score)
    return Result(levels=levels, winner=chance.randrange(2) if first == second and pairing.node else None)
