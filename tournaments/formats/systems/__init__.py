"""The drawing systems. Each is one class, registered here."""

from collections.abc import Mapping

from tournaments.formats.plan import System
from tournaments.formats.systems.base import DrawingSystem
from tournaments.formats.systems.knockouts import DoubleKnockout, SingleKnockout
from tournaments.formats.systems.open_ended import Individual, Swiss
from tournaments.formats.systems.scheduled import ClubMatch, RoundRobin

SYSTEMS: Mapping[System, DrawingSystem] = {
    System.SWISS: Swiss(),
    System.ROUND_ROBIN: RoundRobin(),
    System.KNOCKOUT: SingleKnockout(),
    System.DOUBLE_KNOCKOUT: DoubleKnockout(),
    System.INDIVIDUAL: Individual(),
    System.CLUB_MATCH: ClubMatch(),
}
