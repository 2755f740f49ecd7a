"""Tournaments that are over."""

from tests.store_release.internals import preset


def eventful_swiss(club, officials):
    awards = [{"name": "一等奖", "places": 1}, {"name": "二等奖", "percent": 30}]
    cup = club.tournament(
        "swiss",
        9,
        round_count=4,
        awards=awards,
        keep_clubs_apart=True,
        venue="文化馆",
        description="欢迎参赛",
    )
    cup.post("entries/seeds/", entries=[cup.entry(number) for number in (3, 1, 7)])
    cup.post("announcements/", text="十二点开饭")
    forfeited, drawn, corrected, appealed = cup.start()
    cup.enter(forfeited, outcome="forfeit", winner=0)
    cup.enter(drawn, levels=["9", "9"])
    cup.enter(corrected, levels=["K", "8"])
    cup.correct(corrected, levels=["8", "K"])
    cup.enter(appealed, levels=["J", "5"])
    officials.overturn_on_appeal(appealed, ruled=("5", "J"), final=("J", "7"))
    cup.complete()

    cup.post("entries/", players=["迟到甲", "迟到乙"], name="后来居上", club="泗阳县")
    cup.post(f"entries/{drawn['sides'][0][0]}/sit-out/", round=3)
    cup.post(f"entries/{drawn['sides'][1][0]}/substitute/", position=1, player="替补丙", reason="身体不适")
    # A second forfeit removes the entry.
    (absent,) = forfeited["sides"][1]
    again = next(match for match in cup.start() if [absent] in match["sides"])
    cup.enter(again, outcome="forfeit", winner=1 - again["sides"].index([absent]))
    cup.complete()

    cup.post(
        "penalties/", entry=corrected["sides"][0][0], match=corrected["id"], level_points=2, reason="亮牌"
    )
    cup.post("penalties/", entry=appealed["sides"][0][0], match_points=0.5, reason="迟到")
    cup.post("penalties/", entry=appealed["sides"][1][0], reason="警告")
    lifted = cup.post("penalties/", entry=drawn["sides"][0][0], match_points=2, reason="误判")
    cup.post(f"penalties/{lifted['id']}/lift/", reason="撤销")
    cup.post(f"entries/{corrected['sides'][1][0]}/withdraw/", reason="有事")
    cup.enter(cup.start()[-1], outcome="both_absent")
    cup.complete()
    cup.post(f"entries/{appealed['sides'][1][0]}/disqualify/", reason="作弊")
    cup.play_to_the_end()


def swiss_cut_short_for_a_knockout(club, officials):
    cup = club.tournament(
        "swiss-knockout", 5, format="swiss_knockout", round_count=3, scoring=preset("one_point")
    )
    cup.play(2).post("end-stage/")
    cup.play_to_the_end()


def round_robin(club, officials):
    cup = club.tournament("round-robin", 3, format="round_robin", scoring=preset("hundred_points"))
    cup.enter(cup.start()[0], levels=["T", "T"], last_hand_winner=1)
    cup.play_to_the_end()


def knockout_with_a_voided_match(club, officials):
    cup = club.tournament("knockout", 5, format="knockout", third_place=True)
    (first,) = cup.start()[:1]
    cup.enter(first, levels=["9", "9"], winner=1)
    cup.complete()
    cup.play(1).correct(first, levels=["Q", "9"], confirm_voids=True)
    cup.play_to_the_end()


def double_knockout(club, officials):
    club.tournament("double-knockout", 3, format="double_knockout").play_to_the_end()


def team_knockout_with_a_tie(club, officials):
    cup = club.tournament("team-knockout", 3, size=4, format="team", team_format="knockout")
    one, other = cup.start()
    cup.enter(one, levels=["K", "8"])
    cup.enter(other, levels=["8", "K"])
    cup.post(f"matches/{one['id']}/decider/", winner=1)
    cup.play_to_the_end()


def team_groups(club, officials):
    settings = {"format": "team", "team_format": "groups_knockout", "knockout_size": 2}
    club.tournament("team-groups", 4, size=4, **settings).play_to_the_end()


def duplicate_teams(club, officials):
    settings = {"format": "team", "team_format": "round_robin", "is_duplicate": True, "board_count": 2}
    club.tournament("duplicate-teams", 3, size=4, **settings).play_to_the_end()


def finished_early(club, officials):
    settings = {"format": "swiss_knockout", "round_count": 3, "visibility": "unlisted"}
    club.tournament("finished-early", 4, strangers=True, **settings).play(1).post("finish/")


def cancelled(club, officials):
    cup = club.tournament("cancelled", 4, round_count=3).play(1)
    cup.enter(cup.start()[0])
    cup.post("cancel/")


STORIES = [
    eventful_swiss,
    swiss_cut_short_for_a_knockout,
    round_robin,
    knockout_with_a_voided_match,
    double_knockout,
    team_knockout_with_a_tie,
    team_groups,
    duplicate_teams,
    finished_early,
    cancelled,
]
