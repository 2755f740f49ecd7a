"""How a match is played, and when it ends. A topic that does not apply has an empty text."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.wording import level_text
from tournaments.formats.scheme import Basis, EqualLevels
from tournaments.models import Tournament
from tournaments.models.match_settings import MatchSettings
from tournaments.wording.prizes import sentences


def rule_book(tournament: Tournament) -> str:
    return {
        "suqian": _("The Suqian rules of Guandan apply, except as stated here."),
        "national": _("The national competition rules of Guandan (2022) apply, except as stated here."),
    }[tournament.rules_preset]


def play_topics(tournament: Tournament, settings: MatchSettings) -> list[str]:
    rules = settings.rules
    climbs = not (tournament.is_duplicate or rules.fixed_level)
    return [
        _levels(tournament, settings),
        _ace(settings) if climbs else "",
        _streaks(settings) if climbs else "",
        "" if tournament.is_duplicate else _tribute(settings),
        _hand(settings),
        _end(settings, climbs),
        "" if tournament.is_duplicate else _equal_levels(settings),
    ]


def online_clocks(tournament: Tournament) -> str:
    names = ("ready_seconds", "tribute_seconds", "return_seconds", "lead_seconds", "play_seconds")
    return _(
        "A player has %(ready_seconds)s seconds to get ready once the other three are, %(tribute_seconds)s "
        "to pay tribute, %(return_seconds)s to return a card, %(lead_seconds)s for the opening lead and "
        "%(play_seconds)s for any other play. After that the table passes or plays the lowest card."
    ) % {name: getattr(tournament, name) for name in names}


def _levels(tournament: Tournament, settings: MatchSettings) -> str:
    rules = settings.rules
    if rules.fixed_level:
        return _("Every hand is played at level %(level)s.") % {"level": level_text(rules.fixed_level)}
    if tournament.is_duplicate:
        return _("The first board is at level 2, and each later one a level higher.")
    first, second = map(level_text, rules.starting_levels)
    if first == second:
        start = _("Both sides start at %(first)s.")
    else:
        start = _("East-West start at %(first)s, and North-South at %(second)s.")
    climb = _(
        "The side of the first to finish goes up 3, 2 or 1 levels as the partner comes second, third or last."
    )
    return sentences([start % {"first": first, "second": second}, climb])


def _ace(settings: MatchSettings) -> str:
    rules = settings.rules
    if highest := settings.scheme.highest_level:
        return _("Play goes on past A, which is 14. Levels are counted in numbers up to %(level)s.") % {
            "level": highest
        }
    passing = {
        "own_hand": _("A side passes A by finishing first, with the partner not last, in its own hand at A."),
        "any_hand": _("A side at A passes it by finishing first, with the partner not last, in any hand."),
    }[rules.pass_ace]
    back = _("After %(count)s attempts without passing, it goes back to 2.") % {"count": rules.ace_attempts}
    return sentences([passing, back if rules.ace_attempts else ""])


def _streaks(settings: MatchSettings) -> str:
    return {
        "consecutive": _(
            "A player's third first place in a row earns the side one more level, the fourth two, and so "
            "on. Last places in a row cost as many."
        ),
        "cumulative": _(
            "A player's third first place in a match earns the side one more level, the fourth two, and so "
            "on. Last places cost as many."
        ),
        "off": "",
    }[settings.rules.streaks]


def _tribute(settings: MatchSettings) -> str:
    if not settings.rules.tribute:
        return _("There is no tribute.")
    return {
        "any": _("Tribute is paid from the second hand on, and any card may be returned."),
        "ten_or_less": _("Tribute is paid from the second hand on, and the card returned is a 10 or lower."),
    }[settings.rules.return_card]


def _hand(settings: MatchSettings) -> str:
    rules = settings.rules
    lead = {
        "unbeaten": _("If nobody beats a player's last cards, the partner leads."),
        "at_once": _("When the first player goes out, the partner leads at once."),
    }
    double_down = {
        "ends": _("A double down ends the hand."),
        "play_out": _("After a double down the losers play on for third place."),
    }
    counts = {
        "ten": _("A player declares how many cards are left at ten or fewer."),
        "always": _("How many cards a player holds is always open."),
    }
    return sentences([lead[rules.partner_lead], double_down[rules.double_down], counts[rules.show_counts]])


def _end(settings: MatchSettings, climbs: bool) -> str:
    parts = []
    if count := settings.hand_limit:
        parts.append(
            ngettext("A match has at most %(count)s hand.", "A match has at most %(count)s hands.", count)
            % {"count": count}
        )
    if settings.minutes:
        parts.append(
            _("A match lasts %(minutes)s minutes, and the hand in play is then finished.")
            % {"minutes": settings.minutes}
        )
        if settings.closing_minutes:
            parts.append(
                _("No new hand begins after %(minutes)s minutes.")
                % {"minutes": settings.minutes - settings.closing_minutes}
            )
    if climbs and not settings.scheme.highest_level:
        parts.append(_("A side that passes A wins at once; otherwise the higher level wins."))
    elif climbs:
        parts.append(_("At the end, the higher level wins."))
    return sentences(parts)


def _equal_levels(settings: MatchSettings) -> str:
    scheme = settings.scheme
    how = {
        EqualLevels.DRAW: _("the match is drawn"),
        EqualLevels.LAST_HAND: _("the winners of the last hand win"),
        EqualLevels.OWN_HAND: _("the side whose level is being played wins"),
        EqualLevels.FIRST_TO_LEVEL: _("the side that got there first wins"),
        EqualLevels.EXTRA_HAND: _("one more hand is played, and the side of its first finisher wins"),
        EqualLevels.CUT: _("the sides cut the cards before the referee, and the higher card wins"),
    }[EqualLevels.EXTRA_HAND if settings.plays_extra_hand else scheme.equal_levels]
    if scheme.basis == Basis.LEVELS:
        rule = _("If the levels are equal at the end, %(how)s.")
    else:
        rule = _("If the hand points are equal at the end, %(how)s.")
    extra = ""
    if settings.plays_extra_hand and scheme.extra_hand_counts:
        extra = _("That hand counts in the score.")
    elif settings.plays_extra_hand:
        extra = _("That hand names the winner, and leaves the score as it was.")
    return sentences([rule % {"how": how}, extra])
