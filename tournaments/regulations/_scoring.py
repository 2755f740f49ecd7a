"""What a match is worth, and what absence, lateness and penalties cost."""

from decimal import Decimal

from django.utils.translation import gettext as _

from games.wording import level_text
from tournaments.formats.club_totals import By, Then
from tournaments.formats.plan import takes_from
from tournaments.formats.scheme import Basis, EqualLevels, Scheme
from tournaments.formats.tie_breaks import TieBreak
from tournaments.models import Tournament
from tournaments.models.match_settings import MatchSettings
from tournaments.regulations._ranking import order_in_use
from tournaments.wording.labels import TIE_BREAKS, point_names, points_text
from tournaments.wording.prizes import listed, sentences
from tournaments.wording.scoring_examples import examples_of

Table = tuple[tuple[str, ...], ...]
"""Its first row is the headings."""

_OF_LEVEL_POINTS = {TieBreak.LEVEL_POINTS, TieBreak.OPPONENT_LEVEL_POINTS, TieBreak.BEST_SCORES}
# Any other is taken to need match points, so that a new tie-break errs towards saying too much.
_OF_NEITHER = {
    TieBreak.WINS,
    TieBreak.MEETINGS_WON,
    TieBreak.LEVEL_DIFFERENCE,
    TieBreak.LEVELS_GAINED,
    TieBreak.PREVIOUS_RANK,
    TieBreak.LOT,
    TieBreak.CUT,
}


def scoring_topics(tournament: Tournament, settings: MatchSettings) -> list[str]:
    if tournament.is_duplicate:
        return _duplicate(tournament, settings.scheme)
    scheme = settings.scheme
    by_match, by_level = _points_in_use(tournament, settings)
    hands = _(
        "The side of the first to finish scores %(second)s, %(third)s or %(last)s as the partner comes "
        "second, third or last. The higher total wins the match."
    ) % dict(zip(("second", "third", "last"), scheme.hand_values, strict=True))
    return [
        hands if scheme.basis == Basis.HAND_POINTS else "",
        _match_points(scheme) if by_match else "",
        _level_points(scheme) if by_level else "",
        _bye(scheme) if _order(settings) & {TieBreak.WINS, TieBreak.MEETINGS_WON} else "",
    ]


def examples(tournament: Tournament, settings: MatchSettings) -> Table:
    """From the code that scores real results. Empty if points decide nothing."""
    in_use = (*_points_in_use(tournament, settings), TieBreak.LEVEL_DIFFERENCE in order_in_use(settings)[:2])
    if tournament.is_duplicate or not any(in_use):
        return ()
    scheme = settings.scheme
    if settings.plays_extra_hand:
        scheme = scheme.changed({"equal_levels": EqualLevels.EXTRA_HAND})
    rows = [(_("Final score"), *point_names(scheme), str(TIE_BREAKS[TieBreak.LEVEL_DIFFERENCE]))]
    rows += [
        (each.result, each.match_points, each.level_points, each.level_difference)
        for each in examples_of(scheme)
    ]
    return tuple(
        tuple(cell for cell, shown in zip(row, (True, *in_use), strict=True) if shown) for row in rows
    )


def conduct_topics(tournament: Tournament, settings: MatchSettings) -> list[str]:
    scheme, stage = settings.scheme, settings.stage
    leavers = ""
    if stage.is_round_robin and scheme.strike_out_leavers:
        leavers = _(
            "If an entry leaves a round robin before playing half its matches, all its results are struck "
            "out. Otherwise they stand, and it forfeits the rest."
        )
    elif stage.has_fixed_schedule and not stage.is_knockout:
        leavers = _("If an entry leaves, its results stand and it forfeits the rest.")
    return [
        _lateness(scheme),
        "" if stage.is_knockout else _removal(scheme),
        leavers,
        _penalties(scheme, _points_in_use(tournament, settings)),
    ]


def _points_in_use(tournament: Tournament, settings: MatchSettings) -> tuple[bool, bool]:
    """Whether anything goes by the stage's match points, and by its level points."""
    stage, clubs = settings.stage, tournament.club_rule
    is_carried = any(take.carry for _later, take in takes_from(tournament.stage_plans, stage.number))
    if is_carried or (stage.is_knockout and tournament.tables_per_meeting > 1):
        return True, True
    order = _order(settings)
    return (
        bool(order - _OF_LEVEL_POINTS - _OF_NEITHER) or clubs.by == By.MATCH_POINTS,
        bool(order & _OF_LEVEL_POINTS) or clubs.by == By.LEVEL_POINTS or clubs.then == Then.LEVEL_POINTS,
    )


def _order(settings: MatchSettings) -> set[TieBreak]:
    return set(order_in_use(settings))


def _numbers(scheme: Scheme) -> dict[str, str]:
    values = {name: getattr(scheme, name) for name in scheme.to_json()}
    return {
        name: points_text(value).replace("-", "−")
        for name, value in values.items()
        if isinstance(value, Decimal)
    }


def _match_points(scheme: Scheme) -> str:
    if scheme.equal_levels == EqualLevels.DRAW or TieBreak.MEETING_POINTS in scheme.tie_breaks:
        played = _("Match points: %(win)s for a win, %(draw)s for a draw and %(loss)s for a loss.")
    else:
        played = _("Match points: %(win)s for a win and %(loss)s for a loss.")
    unplayed = _(
        "A bye gives %(bye)s, a win by forfeit %(forfeit_win)s and forfeiting %(forfeit_loss)s. If both "
        "sides are absent each gets %(both_absent)s, and a round missed by leave gives %(sat_out)s."
    )
    return sentences([played, unplayed]) % _numbers(scheme)


def _level_points(scheme: Scheme) -> str:
    if scheme.basis == Basis.HAND_POINTS:
        played = [_("Level points: each side gets what it scored in the hands.")]
    else:
        played = [
            _(
                "Level points: the two sides' add up to %(level_total)s. The winners get %(level_base)s, "
                "and %(level_step)s more for each level of their lead; the losers get the rest."
            ),
            _("The winners get at most %(level_total)s.")
            if scheme.level_cap
            else _("There is no cap, so the losers can go below 0."),
            _("A draw shares them equally.") if scheme.equal_levels == EqualLevels.DRAW else "",
            "" if scheme.highest_level else _("Passing A, written A+, is one level above A."),
        ]
    unplayed = _(
        "A bye gives %(level_bye)s, a win by forfeit %(level_forfeit_win)s and forfeiting "
        "%(level_forfeit_loss)s. If both sides are absent each gets %(level_both_absent)s, and a round "
        "missed by leave gives %(level_sat_out)s. If the opponents leave in mid-match and the score so far "
        "is worth more, that counts."
    )
    return sentences([*played, unplayed]) % _numbers(scheme)


def _bye(scheme: Scheme) -> str:
    if scheme.bye_is_win:
        return _("A bye and a win by forfeit both count among the wins.")
    return _("A win by forfeit counts among the wins, and a bye does not.")


def _duplicate(tournament: Tournament, scheme: Scheme) -> list[str]:
    boards = _(
        "All tables play the same boards, with no tribute. A board gives its winners 3, 2 or 1 board points "
        "as the partner comes second, third or last, and takes as many from its losers."
    )
    if tournament.has_rooms:
        rooms = _(
            "A team sits East-West in the open room and North-South in the closed room, and adds its two "
            "results. The team that is ahead wins."
        )
        return [boards, rooms, _match_points(scheme)]
    return [
        boards,
        _(
            "On each board a pair gets 2 matchpoints for each pair that did worse with the same cards, and "
            "1 for each that did as well."
        ),
        _(
            "A bye leaves the percentage as it was. A round that is forfeited or missed counts as 0%%, and "
            "each board that the opponents' forfeit prevents earns %(share)s%% of its top."
        )
        % {"share": points_text(scheme.forfeit_share * 100)},
    ]


def _lateness(scheme: Scheme) -> str:
    if not scheme.lateness:
        return ""
    steps = [
        _("If a side is up to %(minutes)s minutes late, its opponents start at %(level)s.")
        % {"minutes": minutes, "level": level_text(level)}
        for minutes, level in scheme.lateness
        if level != "2" and scheme.basis == Basis.LEVELS
    ]
    forfeit = _("A side that is over %(minutes)s minutes late forfeits.")
    return sentences([*steps, forfeit % {"minutes": scheme.lateness[-1][0]}])


def _removal(scheme: Scheme) -> str:
    counts = {"all": scheme.forfeit_limit, "row": scheme.forfeits_in_a_row}
    if all(counts.values()):
        return _("An entry is removed after forfeiting %(row)s in a row, or %(all)s in all.") % counts
    if scheme.forfeit_limit:
        return _("An entry is removed after forfeiting %(all)s in all.") % counts
    if scheme.forfeits_in_a_row:
        return _("An entry is removed after forfeiting %(row)s in a row.") % counts
    return ""


def _penalties(scheme: Scheme, in_use: tuple[bool, bool]) -> str:
    amounts = zip(point_names(scheme), (scheme.match_penalties, scheme.level_penalties), in_use, strict=True)
    scales = [
        _("%(points)s that can be taken off: %(amounts)s.")
        % {"points": name, "amounts": listed(map(points_text, scale))}
        for name, scale, is_used in amounts
        if scale and is_used
    ]
    return sentences([_("For a breach of the rules the referee may warn, penalise or disqualify."), *scales])
