"""Tournaments left at each point of their day."""

from tests.store_release.internals import preset

_SLOW_CLOCKS = {"play_seconds": 600, "lead_seconds": 600, "ready_seconds": 1800}


def not_started(club, officials):
    settings = {"capacity": 4, "signup_open": True, "requires_check_in": True, "first_round": "drawn"}
    cup = club.tournament("not-started", 4, round_count=1, **settings)
    officials.sign_up(cup.slug, ["候补甲", "候补乙"])
    for number in (1, 2, 4):
        cup.act(number, "check-in")


def swapped_draft(club, officials):
    scoring = {"win": 3, "bye": "2.5", "tie_breaks": ["match_points", "progressive", "shared"]}
    cup = club.tournament("draft", 5, round_count=2, scoring=scoring, visibility="private").play(1)
    one, other = [match for match in cup.post("rounds/")["matches"] if match["table"]]
    cup.post("rounds/2/swap/", entries=[one["sides"][0][0], other["sides"][0][0]], allow_repeats=True)


def round_in_play_on_phones(club, officials):
    cup = club.tournament("in-play", 9, round_count=2, match_minutes=90, rules_preset="national")
    confirmed, disputed, kept, called = cup.start()
    officials.keep_score(confirmed, ["02", "1032", "0123"], "submit", "confirm")
    officials.keep_score(disputed, ["13", "0132"], "submit", "dispute")
    officials.rule(kept, "head_start", sides=(0,), level="3")
    officials.keep_score(kept, ["2103"])
    officials.rule(kept, "substitute", seat=1, incoming="替补丁")
    officials.rule(called, "warn", entry=called["sides"][0][0])
    officials.call(called)
    cup.post("rounds/1/add-time/", minutes=5)
    cup.post("rounds/1/pause/")
    cup.post(f"entries/{confirmed['sides'][1][0]}/sit-out/", round=2)


def double_round_robin(club, officials):
    settings = {"format": "round_robin", "double_round_robin": True, "scoring": preset("five_hands")}
    cup = club.tournament("double-round-robin", 4, **settings).play(4)
    cup.act(2, "withdraw")
    cup.post(f"rounds/{cup.draw()}/publish/")


def between_swiss_and_knockout(club, officials):
    settings = {"format": "swiss_knockout", "round_count": 2, "third_place": True}
    club.tournament("between-stages", 6, **settings).play(2)


def in_the_groups(club, officials):
    club.tournament("groups", 7, format="groups_knockout").play(2)


def in_a_double_knockout(club, officials):
    cup = club.tournament("mid-knockout", 5, format="double_knockout").play(1)
    cup.enter(cup.start()[0])


def individual_with_an_outdated_draft(club, officials):
    cup = club.tournament("individual", 9, size=1, format="individual", round_count=2)
    first = cup.start()[0]
    cup.complete()
    cup.draw()
    cup.correct(first, levels=["2", "A+"])


def team_swiss_with_reserves(club, officials):
    cup = club.tournament("team-swiss", 3, size=5, format="team", round_count=2).play(1)
    cup.act(1, "lineup", positions=[4, 1, 2, 3, 0])
    cup.enter(cup.start()[0])


def team_swiss_in_its_knockout(club, officials):
    settings = {"format": "team", "team_format": "swiss_knockout", "round_count": 1, "knockout_size": 2}
    cup = club.tournament("team-swiss-knockout", 4, size=4, **settings).play(1)
    cup.enter(cup.start()[0])


def team_double_knockout(club, officials):
    settings = {"format": "team", "team_format": "double_knockout"}
    club.tournament("team-double-knockout", 3, size=4, **settings).play(2)


def duplicate_with_real_cards(club, officials):
    cup = club.tournament("duplicate", 5, is_duplicate=True, board_count=3, round_count=2)
    first = cup.start()[0]
    cup.complete()
    cup.correct(first, boards=[-2, None, 3])
    cup.enter(cup.start()[0])


def duplicate_online(club, officials):
    settings = {"is_online": True, "is_duplicate": True, "board_count": 1, "round_count": 2}
    cup = club.tournament("duplicate-online", 4, public_hands=True, **settings, **_SLOW_CLOCKS)
    for match in cup.start():
        officials.play_hand(match)
    sealed, live = cup.start()
    officials.play_hand(sealed)
    officials.stop_in_mid_hand(live)


def online(club, officials):
    settings = {"is_online": True, "match_hands": 1, "round_count": 1, "public_hands": True}
    cup = club.tournament("online", 7, strangers=True, **settings, **_SLOW_CLOCKS)
    corrected, overruled, live = cup.start()
    officials.play_hand(corrected)
    # No single hand gives these levels, so the tournament's result disagrees with the stream.
    cup.correct(corrected, levels=["9", "K"])
    officials.play_hand(overruled)
    officials.rule(overruled, "award", deal=1, sides=(1,))
    officials.stop_in_mid_hand(live, rewind=True)


STORIES = [
    not_started,
    swapped_draft,
    round_in_play_on_phones,
    double_round_robin,
    between_swiss_and_knockout,
    in_the_groups,
    in_a_double_knockout,
    individual_with_an_outdated_draft,
    team_swiss_with_reserves,
    team_swiss_in_its_knockout,
    team_double_knockout,
    duplicate_with_real_cards,
    duplicate_online,
    online,
]
