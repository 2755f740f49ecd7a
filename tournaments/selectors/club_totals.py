"""The clubs' totals (团体总分), as they stand."""

from collections import defaultdict

from tournaments.formats.club_totals import By, ClubTotal, Member, Then, club_totals
from tournaments.formats.results import EntryId, Score
from tournaments.models import Tournament
from tournaments.selectors.contenders import by_division, contenders, places_among
from tournaments.selectors.standings import Standings, standings_of


def club_totals_of(tournament: Tournament, standings: Standings | None = None) -> list[ClubTotal]:
    """By the tournament's `club_rule`, best first. Empty until there is a result."""
    standings = standings or standings_of(tournament)
    rule = tournament.club_rule
    uses_points = rule.by in (By.MATCH_POINTS, By.LEVEL_POINTS) or rule.then != Then.BEST_PLACE
    earned = points_earned(standings) if uses_points else {}
    members = []
    for rows in by_division(tournament, contenders(tournament, standings)).values():
        places = places_among(rows)
        for entry in (row.entry for row in rows):
            score = earned.get(entry.pk) or Score()
            figures = score.match_points, score.level_points, score.level_difference
            members.append(Member(entry.pk, entry.club, places[entry.pk], *figures))
    return club_totals(rule, members)


def points_earned(standings: Standings) -> dict[EntryId, Score]:
    """Each entry's points over all the stages. Those carried into a later stage count once."""
    earned: dict[EntryId, Score] = defaultdict(Score)
    for table in standings.stages:
        for row in table.rows:
            brought = table.carried.get(row.entry.pk) or Score()
            own = Score(
                row.match_points - brought.match_points,
                row.level_points - brought.level_points,
                level_difference=row.level_difference,
            )
            earned[row.entry.pk] = earned[row.entry.pk].plus(own)
    return earned
