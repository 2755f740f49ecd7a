"""The templates that come with the product, most usual first."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.formats.presets import ONE_POINT


class Example(NamedTuple):
    """`entries` is a usual number of them, for the forecast to start from."""

    name: str
    about: str
    entries: int
    settings: Mapping[str, Any]


def examples() -> dict[str, Example]:
    """By key, in the reader's language. A tournament stores its own plan, so these can change."""
    return _usual() | _by_lot() | _several_stages() | _other_entries()


def _plan(*stages: dict[str, Any], **settings: Any) -> dict[str, Any]:
    return {"plan": list(stages), **settings}


def _places(first: int, last: int, stage: int = 1, *, per_group: bool = False) -> dict[str, Any]:
    return {"takes": {"stage": stage, "places": [first, last], "per_group": per_group}}


def _usual() -> dict[str, Example]:
    return {
        "swiss": Example(
            _("Swiss"),
            _("Everyone plays every round, against others with a like score. The usual choice."),
            16,
            _plan({"system": "swiss"}),
        ),
        "swiss_knockout": Example(
            _("Swiss, then a knockout"),
            _("A few rounds for everyone, and then the best play for the title."),
            16,
            _plan({"system": "swiss"}, {"system": "knockout", **_places(1, 4)}),
        ),
        "round_robin": Example(
            _("Round robin"),
            _("Everyone meets everyone. For a small field."),
            6,
            _plan({"system": "round_robin"}),
        ),
        "groups_knockout": Example(
            _("Groups, then a knockout"),
            _("A round robin in each group, and the best two of each go on."),
            16,
            _plan(
                {"system": "round_robin", "groups": 4},
                {"system": "knockout", **_places(1, 2, per_group=True)},
            ),
        ),
        "knockout": Example(
            _("Knockout"),
            _("One loss and you are out. The bracket is fixed at the start."),
            16,
            _plan({"system": "knockout"}),
        ),
    }


def _by_lot() -> dict[str, Example]:
    return {
        "by_lot": Example(
            _("By lot every round"),
            _("Opponents are drawn whatever the scores, and points add up."),
            16,
            _plan({"system": "swiss", "draw": "lot", "rounds": 3}),
        ),
        "lot_within_score": Example(
            _("Winners draw winners"),
            _("Round 1 is by lot. Then those with equal scores draw among themselves."),
            16,
            _plan({"system": "swiss", "draw": "lot_within_score", "first_round": "drawn"}),
        ),
        "lot_in_advance": Example(
            _("All rounds drawn beforehand"),
            _("The fixtures are public before play, and club-mates never meet."),
            16,
            _plan({"system": "swiss", "draw": "lot", "rounds": 3, "in_advance": True, "apart": "strict"}),
        ),
        "knockout_by_lot": Example(
            _("Knockout, drawn afresh each round"),
            _("The winners draw lots again. It suits any number of entries."),
            14,
            _plan({"system": "knockout", "draw": "lot"}),
        ),
    }


def _several_stages() -> dict[str, Example]:
    return {
        "knockout_placing": Example(
            _("Knockout, then round robins for places"),
            _("Places 1–4 and places 5–8 each end with a round robin."),
            32,
            _plan(
                {"system": "knockout"},
                {"system": "round_robin", **_places(1, 4)},
                {"system": "round_robin", **_places(5, 8)},
            ),
        ),
        "groups_in_one_hall": Example(
            _("Groups in one hall"),
            _("Each group plays its own Swiss and has its own ranking. There is no final."),
            24,
            _plan({"system": "swiss", "groups": 4, "rounds": 3, "first_round": "drawn", "overall": "places"}),
        ),
        "batches": Example(
            _("Batches, then groups, then a knockout"),
            _("Swiss heats on different days. The best 32 play in groups, and two of each go on."),
            48,
            _plan(
                {"system": "swiss", "group_size": 16, "deal": "lot", "in_turn": True, "apart": "prefer"},
                {"system": "round_robin", "groups": 8, "deal": "pots", **_places(1, 32)},
                {"system": "knockout", **_places(1, 2, 2, per_group=True)},
                scoring=ONE_POINT.to_json(),
            ),
        ),
        "divisions": Example(
            _("Divisions in one hall"),
            _("Such as seniors and juniors: each plays by itself, on one clock."),
            32,
            _plan({"system": "swiss", "deal": "division", "overall": "places"}),
        ),
        "double_knockout": Example(
            _("Double knockout"),
            _("It takes two losses to go out."),
            8,
            _plan({"system": "double_knockout"}),
        ),
    }


def _other_entries() -> dict[str, Example]:
    return {
        "club_match": Example(
            _("Club against club"),
            _("Each pair plays each pair of the other club."),
            8,
            _plan({"system": "club_match"}, club_totals={"by": "match_points"}),
        ),
        "team": Example(
            _("Team event"),
            _("A team has several pairs, and a meeting takes several tables."),
            8,
            _plan({"system": "swiss"}, format="team"),
        ),
        "individual": Example(
            _("Individual event"),
            _("People enter alone, and have a new partner in every round."),
            16,
            _plan({"system": "individual"}),
        ),
        "duplicate": Example(
            _("Duplicate"),
            _("Every table plays the same cards, so luck counts for less."),
            16,
            _plan({"system": "swiss"}, is_duplicate=True),
        ),
    }
