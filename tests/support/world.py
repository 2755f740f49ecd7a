"""A club on a busy day, one visitor of every kind, and the secrets that must not reach the wrong one."""

import re
from collections import Counter
from datetime import date
from uuid import uuid4

from accounts import invitations, links, one_time
from accounts.actors import SYSTEM
from accounts.models import Club, Membership, Role, User
from games import store
from games.casual.services import open_room, table_settings
from games.engine.rules import Rules
from games.remote.services import create_bot
from tests.support.people import member
from tests.support.tables import get_ready, play_moves
from tests.support.tournaments import make_tournament, open_tables, start_next_round
from tournaments.api.tokens import issue_token, tokens_of
from tournaments.ladder.models import Season
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, rulings
from tournaments.rosters.models import SignUp
from tournaments.rosters.services import wait_for_partner
from tournaments.scorekeeping.selectors import card_signature
from tournaments.series.models import Leg
from tournaments.series.selectors import table_of
from tournaments.series.services import adjust, create_series
from tournaments.services.announcements import announce
from tournaments.services.penalties import penalise
from tournaments.services.templates import save_template

# "player" sits at the table that the secrets belong to. "neighbour" and the two who play sit at the other.
REFEREES = {"referee", "playing referee"}
ORGANISERS = {"organiser", "playing organiser"}
OFFICIALS = REFEREES | ORGANISERS
MEMBERS = OFFICIALS | {"player", "neighbour"}
OUTSIDERS = {"anonymous", "stranger", "other referee", "other organiser", "owner"}
EVERYONE = MEMBERS | OUTSIDERS
NOT_PLAYING = {"referee", "organiser"}

_COMPLAINT = "hewinkedathispartner"
_CONTACT = "13905270527"
_PATIENT = {f"{name}_seconds": 600 for name in ("tribute", "return", "lead", "play")}
_CARD = "(?:[SHCD][2-9TJQKA]|SB|HR)"
_RUN_OF_CARDS = re.compile(rf"{_CARD}(?:(?:&quot;|&#x27;|[\\\"', ])+{_CARD}){{9,}}")


class World:
    """The same eight play in `hall` with real cards, `online`, `past`, `knockout` and the duplicate `cup`."""

    def __init__(self, club, visibility="public"):
        self.club = club
        self._people = [member(club, f"entrant{n}") for n in range(8)]
        self._visibility = visibility
        self.table, self.own_table = self._start("hall", signup_open=True)
        self.live, _other = self._start("online", is_online=True, spectators="public")
        self.ended, _other = self._start("past", is_online=True, match_hands=1)
        self.cup, _other = self._start("cup", is_duplicate=True, board_count=2)
        self._start("knockout", format="knockout")
        self.hall = self.table.round.tournament
        self.users = self._cast()
        self.api_tokens = self._api_tokens()
        self._play()
        self.values = self._club_values() | self._tournament_values() | self._casual_values()
        self._secrets = self._find_secrets()

    def secrets_in(self, text):
        """{what: the roles that may see it}"""
        found = {what: roles for what, (secret, roles) in self._secrets.items() if secret in text}
        for cards in _holdings_in(text):
            if cards >= self._holdings[0]:
                found["the player's cards"] = NOT_PLAYING | {"player"}
            if any(cards >= holding for holding in self._holdings[1:]):
                found["the others' cards"] = NOT_PLAYING
        return found

    def _start(self, slug, **settings):
        settings |= {"slug": slug, "seed": 1, "visibility": self._visibility, **_PATIENT}
        tables = open_tables(start_next_round(make_tournament(self.club, 4, people=self._people, **settings)))
        return sorted(tables, key=lambda table: self._people[0] not in [seat.user for seat in table.seating])

    def _cast(self):
        other_club = Club.objects.create(slug="other", name="别家俱乐部")
        neighbour, referee, organiser, _fourth = (seat.user for seat in self.own_table.seating)
        Membership.objects.filter(user=referee).update(role=Role.REFEREE)
        Membership.objects.filter(user=organiser).update(role=Role.ORGANISER)
        return {
            "anonymous": None,
            "stranger": User.objects.create_user("stranger"),
            "player": self.live.seating[0].user,
            "neighbour": neighbour,
            "referee": member(self.club, "referee", Role.REFEREE),
            "playing referee": referee,
            "organiser": member(self.club, "organiser", Role.ORGANISER),
            "playing organiser": organiser,
            "other referee": member(other_club, "other-referee", Role.REFEREE),
            "other organiser": member(other_club, "other-organiser", Role.ORGANISER),
            "owner": User.objects.create_superuser("owner"),
        }

    def _api_tokens(self):
        """Only organisers can have one. The others reach the API as the public does."""
        organisers = Membership.objects.filter(role=Role.ORGANISER)
        issued = {each.user: issue_token(each.club, "script", by=each.user) for each in organisers}
        return {role: issued[user] for role, user in self.users.items() if user in issued}

    def _play(self):
        get_ready(self.live.match)
        play_moves(self.live.match, 2)
        get_ready(self.ended.match)
        self.ruling = rulings.rule(
            self.ended, RulingRequest("award", "Signals", deal=1, sides=(0,)), by=self.users["referee"]
        )
        for table in (self.table, self.live):
            calls.call_referee(table, by=self.users["player"], text=_COMPLAINT)

    def _club_values(self):
        organiser = self.users["organiser"]
        entry = make_tournament(self.club, 1, slug="next", visibility=self._visibility).entries.get()
        ward = entry.players.first().user
        Membership.objects.filter(user__in=[ward, *self._people]).update(contact=_CONTACT)
        invitation = invitations.invite(self.club, Role.REFEREE, actor=organiser)
        day = date(2026, 1, 1)
        series = create_series(self.club, by=organiser, name="联赛", slug="league", tournaments=[self.hall])
        series.adjustments.create(people=[ward.pk], points=1, reason="组织")
        closed = create_series(self.club, by=organiser, name="内部", slug="inside", is_public=False)
        [row] = table_of(series, organiser).rows
        return {
            "club": self.club.slug,
            "public_id": ward.public_id,
            "player_id": self.users["player"].public_id,
            "link": links.issue_link(self.club, ward, actor=organiser).path.split("/")[-2],
            "invitation": invitation.path.split("/")[-2],
            "invitation_id": invitation.pk,
            "rescue": one_time.issue_rescue("stranger").path.split("/")[-2],
            "token_id": tokens_of(self.club).first().pk,
            "template": save_template(self.hall, "周末赛", by=SYSTEM).pk,
            "season": Season.objects.create(club=self.club, name="春", first_day=day, last_day=day).pk,
            "series": series.slug,
            "series_row": row.id,
            "adjustment": adjust(series, row.id, 1, "加分", by=organiser).pk,
            "past_event": Leg.objects.create(series=closed, name="去年", date=day).pk,
            "workplace": self.club.workplaces.first().pk,
            "ward_entry": entry.pk,
        }

    def _tournament_values(self):
        hall, entry = self.hall, self.table.first
        return {
            "slug": hall.slug,
            "number": 1,
            "deal": 1,
            "board": 1,
            "cup_table": self.cup.pk,
            "table": self.table.pk,
            "own_table": self.own_table.pk,
            "live_table": self.live.pk,
            "ended_table": self.ended.pk,
            "ruling": self.ruling.pk,
            "token": self.table.token,
            "key": self.live.match.key,
            "ended": self.ended.match.key,
            "entry": entry.pk,
            "tournament_id": hall.pk,
            "table_number": self.table.table,
            "signature": card_signature(hall.pk, self.table.table),
            "announcement": announce(hall, "Lunch at noon", by=SYSTEM).pk,
            "penalty": penalise(entry, by=SYSTEM, reason="Late", pairing=self.table).pk,
            "sign_up": SignUp.objects.create(token=uuid4(), tournament=hall, entry=entry).token,
            "single": wait_for_partner(hall, "单独来的", by=SYSTEM).pk,
            "line": hall.decisions.earliest("pk").pk,
            "uuid": uuid4(),
        }

    def _casual_values(self):
        player = self.users["player"]
        room, bot = open_room(player, Rules(), table_settings(600)), create_bot(player)
        return {"code": room.code, "room": room.match.key, "bot": bot.pk, "bot_secret": bot.secret}

    def _find_secrets(self):
        match, values = self.live.match, self.values
        self._holdings = [Counter(holding) for holding in store.load(match.pk).hand.holdings]
        events = [record.event for record in store.records_of(match.pk, 1, store.load(match.pk).seq)]
        [secret] = {event.secret for event in events if hasattr(event, "secret")}
        return {
            "the deal's secret": (secret, set()),
            "the table's token": (values["token"], OFFICIALS | {"player"}),
            "the table's card": (values["signature"], OFFICIALS),
            "a personal link": (values["link"], ORGANISERS),
            "a contact": (_CONTACT, ORGANISERS),
            "an invitation": (values["invitation"], ORGANISERS),
            "an outside bot's address": (values["bot_secret"], {"player"}),
            "the complaint": (_COMPLAINT, OFFICIALS | {"player"}),
        }


def _holdings_in(text):
    """Every 27 cards in a row, or fewer where a list is shorter."""
    for run in _RUN_OF_CARDS.findall(text):
        cards = re.findall(_CARD, run)
        for start in range(max(1, len(cards) - 26)):
            yield Counter(cards[start : start + 27])
