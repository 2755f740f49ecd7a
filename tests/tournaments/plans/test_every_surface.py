"""Over seeded random plans, every surface has the same ranks and figures, and every page opens."""

import os
import random
from decimal import Decimal

import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from tests.support.plans import draw_anyhow, enter_random_results, random_plan
from tests.support.surfaces import Surfaces, number_text
from tests.support.tournaments import make_tournament
from tournaments.formats.presets import PRESETS
from tournaments.selectors.progress import has_rounds_left
from tournaments.services.attendance import withdraw
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.rounds import close_round, finish_tournament, publish_round, start_round

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("GUANDAN_TEST_PLANS", "3")))
PAGES = [
    *(f"public:{name}" for name in ("tournament", "pairings", "bracket", "cross_table", "chart", "about")),
    *(f"console:{name}" for name in ("dashboard", "rounds", "results", "history", "penalties")),
    *(f"wall:{name}" for name in ("index", "projector", "picture", "pairings", "names", "standings")),
    *(f"wall:{name}" for name in ("cross_table", "bracket", "prizes", "slips", "certificates", "workbook")),
    "rosters:entries",
    "referee:desk",
]


def some_tournament(club, chance):
    entries = chance.randint(8, 12)
    plan = random_plan(chance, entries)
    teams = {"format": "team"} if plan[0]["system"] != "individual" and chance.random() < 0.15 else {}
    scoring = PRESETS[chance.choice(["standard", "margin_points"])].to_json() | {"forfeit_limit": 0}
    tournament = make_tournament(club, entries, plan=plan, scoring=scoring, **teams)
    names = [f"未到{n}" for n in range(tournament.players_per_entry)]
    add_entries(tournament, [NewEntry(names)], by=SYSTEM)
    withdraw(tournament.entries.get(number=entries + 1), by=SYSTEM)
    return tournament


def points_of_play(tournament, chance):
    """Plays it to its end, and yields after each step whether there are results."""
    yield False
    while has_rounds_left(tournament):
        round = draw_anyhow(tournament)
        yield round.number > 1
        round = publish_round(round, by=SYSTEM)
        yield round.number > 1
        round = start_round(round, by=SYSTEM)
        yield round.number > 1
        enter_random_results(round, chance)
        yield True
        close_round(round, by=SYSTEM)
        active = list(tournament.entries.filter(status="active"))
        if chance.random() < 0.15 and len(active) > 6 and has_rounds_left(tournament):
            withdraw(chance.choice(active), by=SYSTEM)
    tournament.refresh_from_db()
    if tournament.status != "finished":
        finish_tournament(tournament, by=SYSTEM)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_surface_agrees_and_every_page_opens(client, club, organiser, seed):
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")
    chance = random.Random(2000 + seed)
    tournament = some_tournament(club, chance)
    surfaces = Surfaces(client, tournament)

    def look(has_results):
        addresses = [reverse(name, args=[tournament.slug]) for name in PAGES]
        addresses += [reverse("public:entry", args=[tournament.slug, n]) for n in (1, 5, 9)]
        addresses.append(f"{tournament.get_absolute_url()}?after=1")
        assert [each for each in addresses if client.get(each, follow=True).status_code != 200] == []
        if has_results:
            check_tables(surfaces)
            check_files(surfaces)
            check_cross_tables(surfaces)

    for step, has_results in enumerate(points_of_play(tournament, chance)):
        if step == seed * 3 % 17:
            look(has_results)
    look(True)


def check_tables(surfaces):
    tables, reply = surfaces.embed(), surfaces.api()
    assert surfaces.page() == tables
    assert len({title for title, _ in tables}) == len(tables)
    for described, (_, rows) in zip(reply["tables"], tables, strict=True):
        check_against_the_numbers(surfaces, described, rows)
    for shown in (surfaces.paper(), surfaces.picture()[: len(tables)]):
        for (title, rows), (own_title, own_rows) in zip(tables, shown, strict=True):
            assert title in own_title
            assert within(own_rows, rows) == within(rows, own_rows)
            assert set(rows[0][1]) - set(own_rows[0][1]) == {"Status"}
    for own_title, own_rows in surfaces.projector():
        rows = max((each for each in tables if own_title.startswith(each[0])), key=lambda t: len(t[0]))[1]
        assert within(own_rows, rows) == within(rows, own_rows)
        assert len(within(own_rows, rows)[0][1]) > 1


def within(rows, others):
    """Only the cells that the other table also has."""
    return [(name, {key: cell for key, cell in cells.items() if key in others[0][1]}) for name, cells in rows]


def check_against_the_numbers(surfaces, table, rows):
    several = any(each["stage"] != table["stage"] for each in surfaces.api()["tables"])
    query = {"stage": table["stage"]} if several and table["stage"] else {}
    numbers = {row["entry"]["name"]: row for row in surfaces.api(**query)["results"]}
    for name, cells in rows:
        row = numbers[name]
        assert cells["Rank"] == number_text(row["group_rank" if table["group"] else "rank"])
        known = row | row["tiebreaks"] | {"record": f"{row['wins']}-{row['draws']}-{row['losses']}"}
        for column in table["columns"]:
            if column["key"] != "stage" and not column["key"].startswith("carried_"):
                assert cells[column["heading"]] == number_text(known[column["key"]])


def check_files(surfaces):
    reply, sheets = surfaces.api(), surfaces.workbook()
    stages = sorted({table["stage"] for table in reply["tables"]} - {None})
    public = list(surfaces.workbook("api:standings-xlsx").values())
    assert public == list(sheets.values())[2 : 2 + len(public)]
    queries = [{}, *({"stage": number} for number in stages if len(stages) > 1)]
    for query, sheet in zip(queries, public, strict=True):
        assert surfaces.csv(**query) == sheet
        headings = ("Rank", "Match points", "Level points", "Wins")
        assert [[name, *map(cells.get, headings)] for name, cells in sheet] == [
            [
                row["entry"]["name"],
                *(number_text(row[k]) for k in ("rank", "match_points", "level_points", "wins")),
            ]
            for row in surfaces.api(**query)["results"]
        ]
    assert (reply["results"][-1]["rank"], public[0][-1][1]["Remarks"]) == (None, "Withdrawn")
    assert [cells["Rank"] for _, cells in sheets["Cross-table"]] == [cells["Rank"] for _, cells in public[0]]
    for _, cells in sheets["Cross-table"]:
        for total in (key for key in cells if key.endswith("Match points") and "Round " not in key):
            stage = total.removesuffix("Match points")
            parts = [
                key for key in cells if key.startswith(f"{stage}Round ") and key.endswith("Match points")
            ]
            assert add(*map(cells.get, parts), cells.get(f"{total} brought in")) == add(cells[total])


def check_cross_tables(surfaces):
    for _, rows in surfaces.paper("wall:cross_table"):
        for _, cells in rows:
            rounds = [cell.split(" / ")[0] for key, cell in cells.items() if key.startswith("Round ")]
            if len(rounds) < 9 and "Round 10" not in cells:  # More rounds go on to a second sheet.
                assert add(*rounds, cells.get("Match points brought in")) == add(cells["Match points"])


def add(*cells):
    return sum(Decimal(cell) for cell in cells if cell not in (None, "", "–"))
