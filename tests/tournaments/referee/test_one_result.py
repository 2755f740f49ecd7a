"""Random rulings, corrections, revocations and undos leave one result, wherever it is shown."""

import os
import random
from collections import Counter

import pytest
from django.urls import reverse

from core.errors import Refused
from games import store
from tests.support.api import Script
from tests.support.one_result import assert_one_result, fresh, play
from tests.support.tables import get_ready
from tournaments.api.tokens import issue_token
from tournaments.formats.presets import PRESETS
from tournaments.formats.results import Outcome, Result
from tournaments.referee import selectors
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services.rulings import rule
from tournaments.selectors.steps import standing_steps
from tournaments.services.undoing import undo

SEEDS = int(os.environ.get("GUANDAN_TEST_MATCHES", "1"))
STEPS = 12 if SEEDS == 1 else 24
SETTINGS = {
    "levels": {"match_hands": 2},
    "knockout": {"match_hands": 2, "format": "knockout"},
    "points": {"match_hands": 2, "scoring": PRESETS["five_hands"].to_json() | {"hand_count": 0}},
}
# What a request may meet that does not fit the table just then.
MISFITS = {"no_change", "unchanged", "not_now", "no_such_hand"}


class Match:
    """Takes random steps, and keeps its own account of what must stand."""

    def __init__(self, pairing, organiser, client, chance):
        self.pairing, self.by, self.client, self.chance = pairing, organiser, client, chance
        tournament = pairing.round.tournament
        self.script = Script(issue_token(tournament.club, "test", by=organiser))
        self.address = f"tournaments/{tournament.slug}/matches/{pairing.pk}/"
        self.by_points = pairing.settings.scheme.basis == "hand_points"
        self.given = []  # (the ruling's id or None, the result)
        self.ruled_hands = []  # (the ruling's id, the deal, its outcome)
        self.played = {}
        self.done = Counter()

    def step(self):
        steps = [self.play] * 4 + [self.rule_on_a_hand] * 4 + [self.revoke] * 6
        step = self.chance.choice(
            [*steps, self.forfeit, self.correct, self.correct, self.try_and_undo, self.try_and_undo]
        )
        try:
            step()
        except Refused as refusal:
            if refusal.code not in MISFITS:
                raise
        else:
            self.done[step.__name__] += 1

    def rule(self, kind, **fields):
        return rule(fresh(self.pairing), RulingRequest(kind, "看过回放", **fields), by=self.by)

    def play(self):
        before = len(store.load(self.pairing.match_id).closed)
        table = play(self.pairing, self.chance.choice([3, 1000, 1000]), self.chance.random())
        self.played |= {hand.deal: hand for hand in table.closed[before:]}

    def rule_on_a_hand(self):
        deal = self.chance.randint(1, store.load(self.pairing.match_id).deal)
        kind, side = self.chance.choice(["void", "award"]), self.chance.randrange(2)
        made = self.rule(kind, deal=deal, sides=(side,))
        outcome = ("voided", ()) if kind == "void" else ("awarded", (side, side + 2))
        self.ruled_hands.append((made.pk, deal, outcome))

    def forfeit(self):
        side = self.chance.randrange(2)
        self.given.append((self.rule("forfeit", sides=(side,)).pk, Result(Outcome.FORFEIT, winner=1 - side)))

    def correct(self):
        score = tuple(self.chance.sample(range(2, 10), 2))
        fields = {"hand_points": score} if self.by_points else {"levels": tuple(map(str, score))}
        replaces, made = fresh(self.pairing).result_id, None
        if self.given and self.given[-1][1] == Result(**fields):
            return
        match self.chance.choice(["desk", "desk", "console", "api"]):
            case "desk":
                made = self.rule("correct", result=Result(**fields)).pk
            case "console":
                page = reverse("console:result", args=[self.pairing.round.tournament.slug, self.pairing.pk])
                form = {"score": "{} {}".format(*score), "reason": "笔误", "replaces": replaces or ""}
                self.client.post(page, form)
            case "api" if replaces:
                body = {"replaces": replaces, "reason": "笔误", **fields}
                self.script.send("post", f"{self.address}correction/", body)
            case "api":
                self.script.post(f"{self.address}result/", **fields)
        if fresh(self.pairing).result_id == replaces:
            assert fresh(self.pairing).result.value == Result(**fields)
        else:
            self.given.append((made, Result(**fields)))

    def revoke(self):
        if not (standing := selectors.revocable(fresh(self.pairing), self.by, None)):
            raise Refused("not_now", "")
        pk = self.chance.choice(standing).pk
        if self.chance.randrange(2):
            self.rule("revoke", revokes=pk)
        else:
            self.script.post(f"{self.address}rulings/{pk}/revoke/", reason="判错了")
        self.given = [given for given in self.given if given[0] != pk]
        self.ruled_hands = [ruled for ruled in self.ruled_hands if ruled[0] != pk]

    def try_and_undo(self):
        kept, tournament = (list(self.given), list(self.ruled_hands)), self.pairing.round.tournament
        latest = standing_steps(tournament).first()
        self.chance.choice([self.rule_on_a_hand, self.revoke, self.forfeit, self.correct])()
        if standing_steps(tournament).first() != latest:
            undo(tournament, by=self.by, confirm_voids=True)
            self.given, self.ruled_hands = kept

    def check(self, *, with_record):
        result, table = (
            assert_one_result(self.pairing, with_record=with_record),
            store.load(self.pairing.match_id),
        )
        if not self.given:
            assert result is None or (result.outcome, result.hands) == ("played", tuple(table.orders))
        elif (given := self.given[-1][1]).outcome == "forfeit":
            assert (result.outcome, result.winner) == ("forfeit", given.winner)
        else:
            assert result == given
        due = {deal: hand[1:] for deal, hand in self.played.items()}
        due |= {deal: outcome for _pk, deal, outcome in self.ruled_hands}
        counted = 0
        for hand in table.closed:
            is_surplus = counted >= table.settings.max_hands and not hand.counts
            assert hand[1:] == due[hand.deal] or is_surplus if hand.deal in due else not hand.counts
            counted += hand.counts


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("settings", SETTINGS)
def test_a_match_has_one_result_whatever_is_ruled(first_table, organiser, client, settings, seed):
    pairing = first_table(is_online=True, **SETTINGS[settings])
    get_ready(pairing.match)
    client.force_login(organiser)
    match = Match(pairing, organiser, client, random.Random(f"{settings} {seed}"))
    for step in range(STEPS):
        match.step()
        match.check(with_record=step % 8 == 5)
    while selectors.revocable(fresh(pairing), organiser, None):
        match.revoke()
        match.check(with_record=False)
    match.check(with_record=True)
    assert len(match.done) >= 3
