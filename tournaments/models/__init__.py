from tournaments.models.boards import Board
from tournaments.models.entries import Entry, Player
from tournaments.models.history import Announcement, Decision, Note
from tournaments.models.match_settings import MatchSettings
from tournaments.models.results import Penalty, ResultRecord
from tournaments.models.rounds import Pairing, Round, Seat, Stage
from tournaments.models.steps import Step
from tournaments.models.templates import ClubTemplate
from tournaments.models.tournament import Format, Tournament
from tournaments.models.voided import VoidedMatch

__all__ = [
    "Announcement",
    "Board",
    "ClubTemplate",
    "Decision",
    "Entry",
    "Format",
    "MatchSettings",
    "Note",
    "Pairing",
    "Penalty",
    "Player",
    "ResultRecord",
    "Round",
    "Seat",
    "Stage",
    "Step",
    "Tournament",
    "VoidedMatch",
]
