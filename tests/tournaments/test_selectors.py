import re

import pytest
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    play_to_the_end,
    row_of,
)
from tournaments.formats.draws import ReasonCode
from tournaments.selectors.brackets import bracket_of
from tournaments.selectors.cross_table import cross_table
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import next_step
from tournaments.selectors.standings import ranks_by_round, standings_of
from tournaments.services import entries
from tournaments.wording import history, reasons


def read_everything(tournament):
    with CaptureQueriesContext(connection) as queries:
        shown = [row.entry.public_name for row in standings_of(tournament).rows]
        for pairing in pairings_of(tournament.rounds.first()):
            shown += [str(pairing), str(pairing.result), *map(str, pairing.seating + pairing.sides[0])]
        shown += [
            str(cell.opponents[0]) for row in cross_table(tournament).rows for cell in row.cells if cell
        ]
        shown += [str(match.winner) for match in bracket_of(tournament).matches]
        describe(tournament, decisions_of(tournament))
        ranks_by_round(tournament)
        next_step(tournament)
    return len(queries)


@pytest.mark.slow
def test_queries_do_not_grow_with_the_entries_or_rounds(club):
    small = play_to_the_end(make_tournament(club, 4, format="swiss_knockout", round_count=1, knockout_size=2))
    large = play_to_the_end(
        make_tournament(club, 12, format="swiss_knockout", round_count=2, knockout_size=8)
    )
    assert read_everything(small) == read_everything(large)


def test_the_cross_table_has_each_rounds_opponent_and_points(club):
    tournament = make_tournament(club, 3, format="round_robin")
    top = cross_table(play_to_the_end(tournament)).rows[0]
    assert [[entry.number for entry in cell.opponents] for cell in top.cells] == [[], [2], [3]]
    assert [cell.score.match_points for cell in top.cells] == [1.5, 2, 2]


def test_every_reason_and_decision_has_chinese_words():
    assert set(ReasonCode) <= reasons._REASONS.keys()
    with translation.override("zh-hans"):
        sentences = [str(text) for text in (*reasons._REASONS.values(), *history.SENTENCES.values())]
    assert [text for text in sentences if not re.search("[一-鿿]", text)] == []


def test_the_standings_entries_are_as_the_database_has_them(club, players):
    tournament = make_tournament(club, 1, people=players[:1], bots=True)
    standings_of(tournament)
    stored = entries.update_entry(entry_numbered(tournament, 1), by=SYSTEM, name="新队", club="宿迁", seed=3)
    shown = row_of(tournament, 1).entry
    pairs = [
        (shown, stored),
        *zip(shown.members, stored.members, strict=True),
        (shown.members[0].user, players[0]),
    ]
    for built, read in pairs:
        assert model_to_dict(built) == model_to_dict(read)
    assert shown.members[0].user.public_id == players[0].public_id
