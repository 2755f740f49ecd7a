"""Forgeries whose hashes are all in order."""

import pytest

from games.engine.rules import Rules
from games.flow import events as e
from games.flow import outcomes, progress, rulings
from games.flow.audit import Discrepancy, audit
from games.flow.pending import PendingEvents


def play_on_after_the_limit(forged):
    forged.add(
        e.HandClosed(
            1,
            forged.state.hand_link.hash,
            "awarded",
            (0, 2),
            outcomes.score_after(forged.state, "awarded", (0, 2)),
        )
    )
    progress.commit_to_next_deal(forged)
    progress.deal(forged)


def close_with_invented_levels(forged):
    progress.end(forged, e.MatchEnded("cancelled", None, ("A+", "2")))


def swap_a_player_afterwards(forged):
    rulings.forfeit(forged, (1,))
    forged.add(e.SeatTaken(0, "z"))


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (play_on_after_the_limit, "no hand was due"),
        (close_with_invented_levels, "the result does not follow"),
        (swap_a_player_afterwards, "already over"),
        (lambda forged: forged.add(e.EntropyAdded(2, 0, "late")), "no deal was open to entropy"),
        (lambda forged: forged.add(e.TimeAdded(-600)), "time can only be added"),
        (lambda forged: progress.end_without_result(forged, "agreed"), "only a casual table"),
        (lambda forged: rulings.set_result(forged, ("A+", "Z"), 0), "no such result"),
        (lambda forged: forged.add(e.PlayOffCalled()), "no play-off is due"),
    ],
)
def test_a_forgery_is_found(rehearse, forge, complaint):
    game = rehearse(max_hands=1)
    game.rule(lambda pending: None)
    forged = PendingEvents(game.table, game.pending.at, game.pending.secrets)
    forge(forged)
    with pytest.raises(Discrepancy, match=complaint):
        audit((record.body, record.hash) for record in game.pending.records + forged.records)


def test_a_match_from_before_an_option_existed_still_passes(rehearse, monkeypatch):
    with monkeypatch.context() as older:
        every_option = Rules.as_dict
        older.setattr(
            Rules, "as_dict", lambda rules: {k: v for k, v in every_option(rules).items() if k != "tribute"}
        )
        game = rehearse(max_hands=1)
    game.play_hand()
    assert audit((record.body, record.hash) for record in game.pending.records)[0].status == "finished"
