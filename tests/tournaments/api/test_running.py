"""What an organiser does, done through the API alone."""

import pytest
from django.contrib.auth.models import AnonymousUser

from games.remote.selectors import bot_with_secret
from tests.support.people import member
from tests.support.tournaments import make_tournament, play_round, start_next_round
from tournaments.models import Decision
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import rule

CUP = "tournaments/cup/"


def play_round_by_script(script):
    draft = script.post(f"{CUP}rounds/")
    round = f"{CUP}rounds/{draft['number']}/"
    script.post(f"{round}publish/", revision=draft["revision"])
    for match in script.post(f"{round}start/")["matches"]:
        if match["outcome"] is None:
            first_wins = min(match["sides"][0]) < min(match["sides"][1])
            script.post(
                f"{CUP}matches/{match['id']}/result/", levels=["A+", "T"] if first_wins else ["T", "A+"]
            )
    assert script.post(f"{round}close/")["status"] == "closed"


@pytest.mark.slow
def test_a_whole_tournament(script, visitor, organiser):
    settings = {"format": "swiss_knockout", "round_count": 2, "knockout_size": 2, "scoring": {"win": 3}}
    created = script.post("tournaments/", name="迎春杯", slug="cup", **settings)
    assert [stage["kind"] for stage in created["stages"]] == ["swiss", "knockout"]
    assert (created["scoring"]["win"], created["scoring"]["bye"]) == (3, 1.5)
    best = script.post(f"{CUP}entries/", players=["张三", {"name": "李四"}], club="宿城区")
    script.post(f"{CUP}entries/batch/", entries=[{"players": [f"东{n}", f"西{n}"]} for n in range(4)])
    assert visitor.refusal("get", f"{CUP}bracket/") == (404, "not_found")
    play_round_by_script(script)

    (match,) = visitor.rows(f"{CUP}matches/?entry={best['id']}")
    corrected = script.post(
        f"{CUP}matches/{match['id']}/correction/",
        levels=[level.replace("T", "2") for level in match["levels"]],
        replaces=match["result"]["id"],
        reason="Misread",
    )
    assert corrected["result"]["is_correction"]
    script.post(f"{CUP}penalties/", entry=best["id"], level_points=0.5, reason="Late")
    top = visitor.rows(f"{CUP}standings/")[0]
    assert (top["entry"]["name"], top["match_points"], top["level_points"]) == ("张三 / 李四", 3, 25.5)

    play_round_by_script(script)
    play_round_by_script(script)
    assert visitor.get(CUP)["status"] == "finished"
    (final,) = visitor.get(f"{CUP}bracket/")["nodes"]
    assert (final["winner"], final["sources"]) == (best["id"], [{"seed": 1}, {"seed": 2}])
    assert visitor.rows(f"{CUP}standings/")[0]["match_points"] == 6
    assert visitor.rows(f"{CUP}standings/?after_round=1")[0]["match_points"] == 3
    assert set(Decision.objects.exclude(author=None).values_list("author", flat=True)) == {organiser.pk}


@pytest.mark.slow
@pytest.mark.parametrize(("format", "size"), [("individual", 1), ("team", 4)])
def test_individuals_and_teams_play_and_finish_early(script, format, size):
    script.post("tournaments/", name="Cup", slug="cup", format=format)
    script.post(f"{CUP}entries/batch/", entries=[{"players": ["某人"] * size}] * (8 // size))
    play_round_by_script(script)
    sides = [match["sides"] for match in script.rows(f"{CUP}matches/")]
    assert [len(side) for pair in sides for side in pair] == [2 if size == 1 else 1] * 4
    if script.get(CUP)["status"] != "finished":
        assert script.post(f"{CUP}finish/")["status"] == "finished"


def test_settings_change_by_revision_and_keep_the_rest_of_the_scoring(script):
    created = script.post("tournaments/", name="Cup", slug="cup", scoring={"win": 3})
    assert script.patch(CUP, scoring=created["scoring"])["revision"] == created["revision"]
    changed = script.patch(CUP, scoring={"bye": 2}, venue="体育馆", revision=created["revision"])
    assert (changed["scoring"]["win"], changed["scoring"]["bye"], changed["venue"]) == (3, 2, "体育馆")
    assert script.refusal("patch", CUP, {"name": "x", "revision": created["revision"]}) == (409, "stale")
    assert script.refusal("patch", CUP, {"scoring": {"win": "many"}}) == (400, "invalid")
    assert script.refusal("post", "tournaments/", {"name": "x", "slug": "cup"}) == (400, "invalid")


@pytest.mark.slow
def test_entries_are_changed_seeded_and_withdrawn(script, club, players):
    make_tournament(club, 3, slug="cup", capacity=2)
    first, second, waiting = (f"{CUP}entries/{row['id']}/" for row in script.rows(f"{CUP}entries/"))
    assert script.post(f"{waiting}promote/")["status"] == "active"
    assert script.patch(first, name="红队")["club"] == "宿城区"
    script.post(f"{CUP}entries/seeds/", entries=[script.get(second)["id"]])
    assert [row["number"] for row in script.rows(f"{CUP}entries/?ordering=seed")] == [2, 1, 3]
    assert script.post(f"{first}check-in/")["checked_in"]
    assert script.post(f"{first}sit-out/", round=2)["sits_out"] == [2]
    known = next(row for row in script.rows("clubs/xichu/members/") if row["name"] == players[0].name)
    script.post(f"{first}substitute/", position=1, player={"id": known["id"]})
    assert script.post(f"{first}lineup/", positions=[1, 0])["players"][0]["id"] == known["id"]
    script.call("delete", waiting)
    assert script.refusal("get", waiting) == (404, "not_found")
    script.post(f"{second}withdraw/")
    assert [row["number"] for row in script.rows(f"{CUP}entries/?status=withdrawn")] == [2]
    assert script.post(f"{second}bring-back/")["status"] == "active"
    assert script.post(f"{second}disqualify/", reason="Signals")["status"] == "disqualified"


def test_a_batch_with_one_bad_entry_adds_none_and_names_it(script, club):
    make_tournament(club, 0, slug="cup")
    batch = {
        "entries": [{"players": ["甲", "乙"]}, {"players": ["丙", 4], "nmae": "x"}, {"players": ["丁", 5]}]
    }
    fields = script.send("post", f"{CUP}entries/batch/", batch).json()["error"]["fields"]
    assert list(fields) == ["entries.1.nmae", "entries.2.players.1"]
    batch["entries"][1:] = [{"players": ["丙"]}]
    assert script.refusal("post", f"{CUP}entries/batch/", batch) == (400, "wrong_size")
    assert script.rows(f"{CUP}entries/") == []


@pytest.mark.slow
def test_a_draw_is_changed_scheduled_and_timed(script, club):
    make_tournament(club, 4, slug="cup", match_minutes=60)
    round = f"{CUP}rounds/1/"
    script.post(f"{CUP}rounds/")
    script.call("delete", round)
    draft = script.post(f"{CUP}rounds/")
    (one, _), (other, _) = (match["sides"] for match in draft["matches"])
    swapped = script.post(f"{round}swap/", entries=one + other)
    assert other in swapped["matches"][0]["sides"]
    assert script.refusal("post", f"{round}start/", {"revision": draft["revision"]}) == (409, "stale")
    assert one in script.post(f"{round}redraw/")["matches"][0]["sides"]
    script.post(f"{CUP}entries/", players=["迟", "到"])
    assert script.get(f"{round}draw/")["is_outdated"]
    assert not script.post(f"{round}keep/")["is_outdated"]
    assert script.refusal("post", f"{round}schedule/", {"at": "2090-05-01T09:00"}) == (400, "invalid")
    assert (
        script.post(f"{round}schedule/", at="2090-05-01T01:00Z")["starts_at"] == "2090-05-01T09:00:00+08:00"
    )
    ends_at = script.post(f"{round}start/")["ends_at"]
    assert script.post(f"{round}add-time/", minutes=5)["ends_at"] > ends_at
    assert script.post(f"{round}pause/")["paused_at"]
    assert script.post(f"{round}resume/")["paused_at"] is None
    assert script.refusal("post", f"{round}close/") == (409, "results_missing")


@pytest.mark.slow
def test_forfeits_penalties_and_announcements(script, visitor, club):
    start_next_round(make_tournament(club, 4, slug="cup"))
    one, other = (f"{CUP}matches/{row['id']}/" for row in script.rows(f"{CUP}matches/?outcome=none"))
    assert script.refusal("post", f"{one}result/", {"levels": ["A+", "A+"]}) == (400, "both_passed_ace")
    assert script.post(f"{one}result/", outcome="forfeit", winner=1)["result"]["match_points"] == [0, 2]
    assert script.refusal("post", f"{one}result/", {"levels": ["K", "2"]}) == (409, "stale")
    absent = script.post(f"{other}result/", outcome="both_absent")
    assert (absent["outcome"], absent["result"]["outcome"]) == ("forfeit", "both_absent")
    assert len(visitor.rows(f"{CUP}matches/?outcome=forfeit")) == 2
    penalty = script.post(f"{CUP}penalties/", entry=absent["sides"][0][0], match=absent["id"], reason="Late")
    assert script.rows(f"{CUP}penalties/") == [penalty]
    script.post(f"{CUP}penalties/{penalty['id']}/lift/", reason="The bus")
    assert script.rows(f"{CUP}penalties/") == []
    notice = script.post(f"{CUP}announcements/", text="午休")
    assert visitor.rows(f"{CUP}announcements/") == [notice]
    script.call("delete", f"{CUP}announcements/{notice['id']}/")
    assert visitor.rows(f"{CUP}announcements/") == []
    assert script.post(f"{CUP}end-stage/")["status"] == "finished"


@pytest.mark.slow
def test_a_correction_that_voids_matches_needs_confirming(script, club):
    tournament = make_tournament(club, 4, slug="cup", format="knockout")
    play_round(tournament)
    start_next_round(tournament)
    match = script.rows(f"{CUP}matches/?round=1")[0]
    path = f"{CUP}matches/{match['id']}/correction/"
    body = {"levels": match["levels"][::-1], "replaces": match["result"]["id"], "reason": "Mixed up"}
    assert script.refusal("post", path, body) == (409, "voids_matches")
    script.post(path, **body, confirm_voids=True)
    assert script.rows(f"{CUP}matches/?round=2") == []


@pytest.mark.slow
def test_level_teams_get_a_decider(script, club):
    start_next_round(make_tournament(club, 2, slug="cup", format="team", team_format="knockout"))
    for match, levels in zip(script.rows(f"{CUP}matches/"), (["K", "8"], ["8", "K"]), strict=True):
        script.post(f"{CUP}matches/{match['id']}/result/", levels=levels)
    assert script.post(f"{CUP}matches/{match['id']}/decider/", winner=1)["decider"] == 1
    assert script.get(f"{CUP}bracket/")["nodes"][0]["winner"] == match["sides"][1][0]


def test_a_result_that_an_appeal_settled_changes_only_once_confirmed(script, club, referee):
    pairing = start_next_round(make_tournament(club, 2, slug="cup")).pairings.get()
    match = f"{CUP}matches/{pairing.pk}/"
    result = script.post(f"{match}result/", levels=["K", "8"])["result"]
    case = rule(pairing, RulingRequest("warn", "迟到", entry=pairing.first_id), by=referee).case
    colleague = member(club, "colleague", "referee", "孙裁判")
    appeal = queue.take(calls.appeal(case, by=AnonymousUser(), text="不服"), by=colleague)
    rule(pairing, RulingRequest("dismiss", "维持"), by=colleague, case=appeal)
    correction = {"levels": ["8", "K"], "replaces": result["id"], "reason": "Misread"}
    assert script.refusal("post", f"{match}correction/", correction) == (409, "final")
    assert script.post(f"{match}correction/", confirm_final=True, **correction)["levels"] == ["8", "K"]


def test_a_tournament_is_cancelled_and_restored(script, visitor, club):
    make_tournament(club, 2, slug="cup")
    assert script.post(f"{CUP}cancel/")["is_cancelled"]
    assert [row["is_cancelled"] for row in script.rows("tournaments/")] == [True]
    assert visitor.refusal("get", CUP) == (404, "not_found")
    assert script.refusal("patch", CUP, {"visibility": "public"})[0] == 409
    assert script.post(f"{CUP}restore/")["status"] == "upcoming"
    assert not visitor.get(CUP)["is_cancelled"]


def test_an_outside_bot_is_entered_and_its_address_is_for_the_token_alone(script, visitor, club):
    script.post("tournaments/", name="机器人杯", slug="cup", is_online=True, admits_bots=True)
    entry = script.post(f"{CUP}entries/", players=[{"bot": "outside"}, {"bot": "strong"}])
    bots = f"{CUP}outside-bots/"
    [old] = script.rows(bots)
    assert (old["entry"], old["bot"], old["is_at_table"]) == (entry["id"], entry["players"][0]["bot"], False)
    assert visitor.refusal("get", bots)[0] == 401
    elsewhere = f"tournaments/{make_tournament(club, 1).slug}/outside-bots/{old['id']}/revoke/"
    assert script.refusal("post", elsewhere)[0] == 404
    script.post(f"{bots}{old['id']}/renew/")
    [new] = script.rows(bots)
    assert [bool(bot_with_secret(row["address"].split("/")[-2])) for row in (old, new)] == [False, True]
    script.post(f"{bots}{old['id']}/revoke/")
    assert script.rows(bots)[0]["address"] is None
