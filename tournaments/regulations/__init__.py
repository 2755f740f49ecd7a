"""The regulations sheet (竞赛规程), written from the settings that the tournament is run by."""

from tournaments.regulations._sheet import Clause, Regulations, Section, regulations_of

__all__ = ["Clause", "Regulations", "Section", "regulations_of"]
