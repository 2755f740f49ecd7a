"""How the places are decided, and what they win."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tournaments.formats.awards import Among, Band, are_divisions_apart, band_places, by_contest
from tournaments.formats.plan import Deal, Overall, PartBy, takes_from
from tournaments.formats.standings import tie_break_order
from tournaments.formats.tie_breaks import RULES, TieBreak
from tournaments.models import Tournament
from tournaments.models.match_settings import MatchSettings
from tournaments.wording.labels import TIE_BREAKS
from tournaments.wording.prizes import bands_of, club_rule_text, contest_name, listed, sentences


def ranking_topics(tournament: Tournament, settings: MatchSettings) -> list[str]:
    stage, order = settings.stage, order_in_use(settings)
    parts = []
    if stage.is_knockout:
        parts.append(_("Places go by how far an entry gets."))
        parts.append(
            {
                PartBy.SHARED: _("Those who go out together share a place."),
                PartBy.LAST_MATCH: _(
                    "Of those who go out together, the narrower loss is ahead, and then the higher score in "
                    "that match; a forfeit is last. The tie-breaks part any who are still level."
                ),
                PartBy.TIE_BREAKS: _("The tie-breaks part those who go out together."),
                PartBy.SEED: _("Of those who go out together, the better seed is ahead."),
            }[stage.part_by]
        )
    if len(order) == 1:
        parts.append(_("The order goes by this alone: %(figure)s.") % {"figure": TIE_BREAKS[order[0]]})
    elif order:
        parts.append(
            _("The order goes by these, each only where the ones before it are equal: %(order)s.")
            % {"order": listed(TIE_BREAKS[each] for each in order)}
        )
    if order and not RULES[order[-1]].is_final:
        parts.append(_("Entries that are still level share the place."))
    overall = ""
    if stage.has_groups and not stage.is_knockout and _are_groups_compared(tournament, settings):
        overall = {
            Overall.POINTS: _("Entries of different groups are compared by their figures."),
            Overall.PLACES: _(
                "Entries of different groups are compared by their place in the group, and then by points a "
                "match."
            ),
        }[stage.overall]
    return [sentences(parts), overall]


def ranking_notes(tournament: Tournament, stages: Sequence[MatchSettings]) -> Iterator[str]:
    """What holds over all the stages, and the meaning of each tie-break in use."""
    if are_divisions_apart(tournament.stage_plans):
        yield _("Each division has its own places and prizes.")
    if any(each.stage.takes for each in stages):
        yield _(
            "In the final order, those who play a later stage are placed among themselves by that stage. "
            "The others keep their order from the last stage that they played."
        )
    meanings = tie_break_meanings()
    used = dict.fromkeys(tie_break for each in stages for tie_break in order_in_use(each))
    for tie_break in (each for each in used if meanings[each]):
        yield labelled(TIE_BREAKS[tie_break], meanings[tie_break])


def labelled(label: object, text: str) -> str:
    return _("%(label)s: %(text)s") % {"label": label, "text": text}


def tie_break_meanings() -> dict[TieBreak, str]:
    """Empty for those that the scoring explains, or that explain themselves."""
    plain = (
        TieBreak.MATCH_POINTS,
        TieBreak.LEVEL_POINTS,
        TieBreak.MATCHPOINTS,
        TieBreak.BOARD_POINTS,
        TieBreak.WINS,
        TieBreak.PREVIOUS_RANK,
        TieBreak.LOT,
        TieBreak.SHARED,
    )
    return dict.fromkeys(plain, "") | {
        TieBreak.HEAD_TO_HEAD: _(
            "the match between them, if exactly two are level on the first item and have met."
        ),
        TieBreak.HEAD_TO_HEAD_ALL: _("the match points won against the others who are level."),
        TieBreak.MEETINGS_WON: _("the meetings in which a team won more tables than its opponents."),
        TieBreak.MEETING_POINTS: _(
            "match points for each meeting as a whole, which goes to the team that wins more tables."
        ),
        TieBreak.LEVEL_DIFFERENCE: _("an entry's final score less its opponents', added over its matches."),
        TieBreak.LEVELS_GAINED: _(
            "the levels above 2 (or the hand points) that it reached, added over its matches."
        ),
        TieBreak.OPPONENT_MATCH_POINTS: _("the match points of all its opponents, added up."),
        TieBreak.OPPONENT_LEVEL_POINTS: _("the level points of all its opponents, added up."),
        TieBreak.PROGRESSIVE: _("its running total of match points after each round, added up."),
        TieBreak.PROGRESSIVE_WITHOUT_FIRST: _(
            "its running total of match points after each round but the first, added up."
        ),
        TieBreak.BEST_SCORES: _("its best level points in one round, then its next best, and so on."),
        TieBreak.CUT: _("those who are level cut the cards before the referee."),
        TieBreak.PERCENTAGE: _("its matchpoints as a share of the most possible."),
    }


def prize_lines(tournament: Tournament) -> Iterator[str]:
    for bands in by_contest(bands_of(tournament)):
        yield labelled(contest_name(tournament, bands[0]), sentences(_band_lines(bands)))
    if tournament.club_rule.is_live or any(band.among == Among.CLUBS for band in tournament.bands):
        yield club_rule_text(tournament.club_rule)
    if tournament.leavers_keep_prizes:
        leavers = _("An entry that leaves before the end keeps what its place wins.")
    else:
        leavers = _("An entry that leaves before the end wins nothing, for itself or its club.")
    yield sentences(
        [
            _("Those who share a place all get its prize."),
            leavers,
            _(
                "An entry that never came or was disqualified wins nothing. Those below an entry that is "
                "left out move up."
            ),
        ]
    )


def _band_lines(bands: Sequence[Band]) -> Iterator[str]:
    """After a share of the field, the places depend on how many enter."""
    are_places_known = True
    for band, (first, last) in zip(bands, band_places(bands, 0), strict=True):
        are_places_known = are_places_known and not band.percent
        if band.percent:
            line = _("%(prize)s goes to the next %(percent)s%% of the field, rounded up.")
        elif not are_places_known:
            line = _("%(prize)s goes to the next %(count)s.")
        elif first == last:
            line = _("%(prize)s goes to place %(first)s.")
        else:
            line = _("%(prize)s goes to places %(first)s to %(last)s.")
        yield line % {
            "prize": band.name,
            "percent": band.percent,
            "count": band.places,
            "first": first,
            "last": last,
        }


def order_in_use(settings: MatchSettings) -> tuple[TieBreak, ...]:
    """Empty for a knockout that parts nobody by tie-breaks."""
    stage = settings.stage
    if stage.is_knockout and stage.part_by in (PartBy.SHARED, PartBy.SEED):
        return ()
    return tie_break_order(settings.scheme, round_robin=stage.is_round_robin)


def _are_groups_compared(tournament: Tournament, settings: MatchSettings) -> bool:
    """Not when each group has its own prizes and nothing follows."""
    stage = settings.stage
    if takes_from(tournament.stage_plans, stage.number):
        return True
    return stage.deal != Deal.DIVISION and any(band.among != Among.GROUP for band in bands_of(tournament))
