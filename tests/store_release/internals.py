"""What neither the API nor a command can do. A later release may have to mend this file and streams.py."""

from datetime import date

from django.contrib.auth.models import AnonymousUser

from accounts.links import issue_link
from accounts.models import Club, Role
from games import store
from tests.store_release.club import SLUG
from tests.support import tables
from tests.support.people import member
from tournaments.api.tokens import issue_token
from tournaments.formats.presets import PRESETS
from tournaments.formats.results import Result
from tournaments.ladder.seasons import save_season
from tournaments.models import Pairing
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue, rulings
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import Phone, sheet_of, slip_path, table_card_path
from tournaments.services.entries import NewEntry, sign_up


def preset(name):
    return PRESETS[name].to_json()


class Officials:
    """A `match` is as the API gives it."""

    def __init__(self):
        self.club = Club.objects.create(slug=SLUG, name="西楚掼蛋俱乐部")
        self.organiser = member(self.club, "organiser", Role.ORGANISER, "王主任")
        self.referee = member(self.club, "referee", Role.REFEREE, "刘裁判")
        self.login = {"username": "organiser", "password": "only-in-the-tests"}
        self.organiser.set_password(self.login["password"])
        self.organiser.save()
        self.token = issue_token(self.club, "记分屏", by=self.organiser)
        days = {"first_day": date(2025, 1, 1), "last_day": date(2025, 2, 28)}
        save_season(self.club, name="新春联赛", **days, by=self.organiser)
        self.printed_addresses = []
        self.live_tables = []

    def sign_up(self, slug, names):
        sign_up(self.club.tournaments.get(slug=slug), NewEntry(names), by=AnonymousUser())

    def rule(self, match, kind, **details):
        rulings.rule(_pairing(match), RulingRequest(kind, "裁判核实", **details), by=self.referee)

    def call(self, match):
        return calls.call_referee(_pairing(match), by=AnonymousUser(), topic="exposed", text="对方亮牌")

    def overturn_on_appeal(self, match, ruled, final):
        case = queue.take(self.call(match), by=self.referee)
        request = RulingRequest("correct", "记分有误", result=Result(levels=ruled))
        rulings.rule(_pairing(match), request, by=self.referee, case=case)
        appeal = queue.take(calls.appeal(case, by=AnonymousUser(), text="不服裁决"), by=self.organiser)
        request = RulingRequest("correct", "申诉成立", result=Result(levels=final))
        rulings.rule(_pairing(match), request, by=self.organiser, case=appeal)

    def keep_score(self, match, orders, *steps):
        """The steps are `submit`, then `confirm` or `dispute`."""
        pairing = _pairing(match)
        for order in orders:
            scoresheets.add_hand(pairing, order, revision=sheet_of(pairing).revision)
        if "submit" in steps:
            scoresheets.submit(pairing, 0, Phone("east"), revision=sheet_of(pairing).revision)
        if "confirm" in steps:
            scoresheets.confirm(pairing, Phone("north"), revision=sheet_of(pairing).revision)
        if "dispute" in steps:
            scoresheets.dispute(pairing, revision=sheet_of(pairing).revision)
        self.printed_addresses += [
            slip_path(pairing),
            table_card_path(pairing.round.tournament, pairing.table),
        ]

    def play_hand(self, match):
        table = _pairing(match).match
        tables.get_ready(table)
        tables.play_hand(table)
        # A duplicate table is hidden while its round is in play.
        if not _pairing(match).round.tournament.is_duplicate:
            self.printed_addresses += [f"/tables/{table.key}/", f"/replays/{table.key}/"]

    def stop_in_mid_hand(self, match, *, rewind=False):
        pairing = _pairing(match)
        tables.get_ready(pairing.match)
        tables.play_moves(pairing.match, 9)
        if rewind:
            self.rule(match, "rewind", deal=1, event=store.load(pairing.match.pk).hand_log[5][0])
        links = [issue_link(self.club, player.user, actor=self.organiser).path for player in pairing.seating]
        (awaited,) = store.load(pairing.match.pk).awaited
        self.live_tables.append({"key": str(pairing.match.key), "links": links, "awaited": awaited})


def _pairing(match):
    return Pairing.objects.get(pk=match["id"])
