import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import translation

from accounts.actors import SYSTEM
from accounts.models import User
from accounts.people import create_players
from core.errors import Refused
from tests.support.tournaments import make_tournament, start_next_round
from tournaments.exports import Names, download, entries_table
from tournaments.rosters.importing import import_roster
from tournaments.rosters.matching import kind_of
from tournaments.rosters.reading import Choices, read_roster
from tournaments.rosters.selectors import waiting_singles
from tournaments.selectors.entries import entries_of
from tournaments.services.attendance import withdraw
from tournaments.services.lineups import substitute
from tournaments.services.undoing import undo

LIST = "队名,队员1,队员2,单位,种子\n飞鹰队,林涛,何秀英,湖滨社区,2\n007,高峰,罗敏,水务局,1\n"


def bring_in(tournament, text, **options):
    roster = read_roster(text.encode(), Choices(kind=kind_of(tournament))).roster
    return import_roster(tournament, roster, by=SYSTEM, **options)


def names(tournament):
    return [[str(player) for player in entry.members] for entry in entries_of(tournament).values()]


def people(tournament):
    return [player.user for entry in entries_of(tournament).values() for player in entry.members]


@pytest.fixture
def tournament(club):
    return make_tournament(club, 0)


def test_a_longer_list_adds_only_what_is_new(tournament):
    bring_in(tournament, LIST)
    bring_in(tournament, "1. 何秀英 林 涛\n2. 郑伟 梁红\n3. 高峰 罗敏")
    assert names(tournament) == [["林涛", "何秀英"], ["高峰", "罗敏"], ["郑伟", "梁红"]]
    assert list(tournament.entries.values_list("name", "club", "seed"))[1] == ("007", "水务局", 1)
    assert User.objects.count() == 6


def test_an_old_list_undoes_no_withdrawal_or_substitution(tournament):
    bring_in(tournament, LIST)
    first, second = entries_of(tournament).values()
    withdraw(first, by=SYSTEM)
    substitute(second.members[0], "唐军", by=SYSTEM)
    assert bring_in(tournament, LIST).new == []


def test_individuals_who_share_a_name_stay_two(club):
    tournament = make_tournament(club, 0, format="individual")
    bring_in(tournament, "姓名,单位\n林涛,水务局")
    for _ in range(2):
        bring_in(tournament, "姓名,单位\n林涛,电信局\n林涛,水务局")
    assert [entry.club for entry in tournament.entries.all()] == ["水务局", "电信局"]
    assert len(set(people(tournament))) == 2


def test_a_known_name_with_a_new_partner_needs_a_decision(tournament):
    bring_in(tournament, LIST)
    with pytest.raises(Refused, match=r"Row 2: 林涛 / 韩梅 shares a name with entry 1"):
        bring_in(tournament, "1. 郑伟 梁红\n2. 林涛 韩梅")
    assert tournament.entries.count() == 2
    bring_in(tournament, "1. 郑伟 梁红\n2. 林涛 韩梅", namesake_rows={2})
    assert len(set(people(tournament))) == 8


def test_nothing_is_left_behind_when_the_last_entry_is_refused(club):
    tournament = make_tournament(club, 4, format="knockout")
    start_next_round(tournament)
    before = User.objects.count()
    with pytest.raises(Refused, match="no place"):
        bring_in(tournament, LIST)
    assert (tournament.entries.count(), User.objects.count()) == (4, before)


def test_recognising_can_be_turned_off(club):
    earlier, later = (make_tournament(club, 0) for _ in range(2))
    bring_in(earlier, LIST)
    bring_in(later, LIST, recognise=False)
    assert set(people(earlier)).isdisjoint(people(later))


def test_a_stranger_of_the_same_name_is_no_member(tournament):
    stranger = User.objects.create_user("stranger", name="林涛")
    bring_in(tournament, LIST)
    assert stranger not in people(tournament)


def test_the_overflow_waits(club):
    tournament = make_tournament(club, 1, capacity=2)
    plan = bring_in(tournament, LIST)
    assert [entry.status for entry in tournament.entries.all()] == ["active", "active", "waiting"]
    assert "waiting list" in plan.warnings[0].text
    assert (plan.warnings[0].row, [entry.row for entry in plan.admitted]) == (3, [2])


def test_the_command(tournament, tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_bytes(LIST.encode("gb18030"))
    for options, new, stored in ((["--dry-run"], 2, 0), ([], 2, 2), ([], 0, 2)):
        call_command("import_roster", str(path), "--tournament", tournament.slug, *options)
        assert (json.loads(capsys.readouterr().out)["new"], tournament.entries.count()) == (new, stored)
    with pytest.raises(CommandError, match="no tournament"):
        call_command("import_roster", str(path), "--tournament", "missing")


def post(client, tournament, text, **fields):
    upload = SimpleUploadedFile("list", text if isinstance(text, bytes) else text.encode())
    return client.post(reverse("rosters:import", args=[tournament.slug]), {"list": upload, **fields})


def test_the_preview_stores_nothing_and_its_choices_count(desk, tournament):
    assert "New: 2" in post(desk, tournament, LIST).text
    assert not tournament.entries.exists()
    post(desk, tournament, LIST, column0="club", column3="ignore", skip="3", confirm="1")
    assert list(tournament.entries.values_list("name", "club")) == [("", "飞鹰队")]


def test_a_list_with_a_problem_cannot_be_confirmed(desk, tournament):
    page = post(desk, tournament, LIST + "<b>丙</b>,郑伟,,,", confirm="1").text
    assert "Row 4: “郑伟” has no partner" in page
    assert "<b>" not in page
    assert not tournament.entries.exists()


@pytest.mark.parametrize(
    ("data", "fields", "cause"),
    [
        (b"PK\x03\x04broken", {}, "damaged"),
        (LIST.encode("gb18030"), {"encoding": "utf-8"}, "Row 1 is not valid UTF-8"),
        (LIST, {"encoding": "rot13"}, "valid choice"),
        (LIST, {"sheet": "x"}, "no filled sheet"),
    ],
)
def test_unusable_input_names_its_cause(desk, tournament, data, fields, cause):
    assert cause in post(desk, tournament, data, **fields).text


def statuses(tournament):
    return list(tournament.entries.values_list("status", flat=True))


def test_those_listed_as_waiting_wait_and_move_up_one_for_each_place_freed(tournament):
    bring_in(tournament, "1. 林涛 何秀英\n2. 唐军 求带\n候补：\n3. 高峰 罗敏\n4. 郑伟 梁红")
    assert statuses(tournament) == ["active", "waiting", "waiting"]
    withdraw(tournament.entries.get(number=1), by=SYSTEM)
    assert statuses(tournament) == ["withdrawn", "active", "waiting"]


def test_a_list_that_withdraws_an_entered_pair_says_that_it_is_still_there(tournament):
    bring_in(tournament, LIST)
    plan = bring_in(tournament, "1. 林涛 何秀英\n2. 高峰 罗敏（取消）")
    assert "Row 2: Entry 2 stays as it is (Entered). Change that on its own page." in map(str, plan.warnings)
    assert statuses(tournament) == ["active", "active"]


def test_what_a_list_says_of_a_player_fills_only_what_the_club_lacks(club):
    header = "队员1,性别,手机,队员2,性别,会员号\n"
    bring_in(make_tournament(club, 0), header + "林涛,男,13800000001,何秀英,,A7")
    bring_in(make_tournament(club, 0), header + "林涛,男,13800000002,何秀英,女,")
    assert list(club.memberships.order_by("pk").values_list("user__name", "sex", "contact", "number")) == [
        ("林涛", "male", "13800000001", ""),
        ("何秀英", "female", "", "A7"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
def test_our_own_export_comes_back_as_it_was(club, tournament, language):
    header = "队员,组别,类别,固定台号,带入场分,带入级差分\n"
    rows = ["林涛/何秀英,甲组,混双,3,1.5,-2", "高峰/罗敏", "郑伟/梁红", "唐军/韩梅", "周平/吴静", "孙磊/李娜"]
    bring_in(tournament, header + "\n".join(rows))
    for number, status in enumerate(["withdrawn", "removed", "disqualified", "waiting"], 2):
        tournament.entries.filter(number=number).update(status=status)
    with translation.override(language):
        file = download([entries_table(tournament, Names(masked=False))], "entries", "csv").content
    copy = make_tournament(club, 0)
    bring_in(copy, file.decode())
    assert names(copy) == [["林涛", "何秀英"], ["孙磊", "李娜"], ["周平", "吴静"]]
    assert statuses(copy) == ["active", "active", "waiting"]
    first = copy.entries.get(number=1)
    assert first.details == tournament.entries.get(number=1).details
    assert list(first.details.values())[4:9] == ["甲组", "混双", 3, 1.5, -2]


def test_any_entry_can_be_edited_dropped_or_made_in_the_preview(desk, tournament):
    text = "1. 林涛 何秀英 风雨无阻\n2. 高峰 求带\n3. 郑伟 梁红\n4. 唐军 韩梅 退赛\n还有我们两个也来"
    assert '<mark title="Not understood">风雨无阻</mark>' in post(desk, tournament, text).text
    edits = {
        "edit.1.0.name": "风雨\u202e无阻",
        "edit.2.0.players": "高峰 / 罗敏",
        "edit.3.0.status": "dropped",
        "edit.4.0.status": "waiting",
        "edit.5.0.players": "周平、吴静",
        "edit.99.0.players": "不在 / 名单",
    }
    assert "not a whole number" in post(desk, tournament, text, **edits, **{"edit.1.0.seed": "top"}).text
    post(desk, tournament, text, confirm="1", **edits)
    assert names(tournament) == [["林涛", "何秀英"], ["高峰", "罗敏"], ["周平", "吴静"], ["唐军", "韩梅"]]
    assert statuses(tournament) == ["active"] * 3 + ["waiting"]
    assert tournament.entries.get(number=1).name == "风雨无阻"


@pytest.mark.slow
def test_the_editor_opens_on_the_page_that_holds_its_row(desk, tournament):
    text = "\n".join(f"赵{chr(0x4E30 + n)} 钱{chr(0x4E30 + n)}" for n in range(310))
    assert 'id="row305"' not in post(desk, tournament, text).text
    assert 'name="edit.305.0.players"' in post(desk, tournament, text, editing="305.0").text


def test_those_who_seek_a_partner_wait_for_one_however_often_the_list_is_imported(tournament, club):
    [member, *_twins] = create_players(["韩学军", "王芳", "王芳"], club)
    text = "1. 林涛 何秀英\n2. 韩学军 求搭档\n3. 唐慧敏 求搭档\n4. 王芳 求搭档\n5. 高峰 罗敏"
    for _again in range(2):
        plan = bring_in(tournament, text)
        assert [str(single) for single in waiting_singles(tournament)] == ["韩学军", "唐慧敏"]
    assert waiting_singles(tournament)[0].person == member
    assert "Row 4: Several members could be 王芳" in str(plan.warnings[-1])
    bring_in(tournament, "1. 韩学军 唐慧敏")
    assert waiting_singles(tournament) == []
    assert User.objects.filter(name="唐慧敏").count() == 1


def test_a_seeker_keeps_the_division_and_a_remark_becomes_no_member(tournament):
    bring_in(tournament, "姓名,搭档,组别,单位\n林涛,何秀英,甲组,一中\n高峰,,乙组,二中")
    bring_in(tournament, "1. 罗敏 唐慧敏\n2. 本人水平一般 求搭档")
    assert [(str(s), s.division, s.club) for s in waiting_singles(tournament)] == [("高峰", "乙组", "二中")]
    assert not User.objects.filter(name="本人水平一般").exists()


def test_undoing_an_import_takes_its_seekers_away_too(tournament):
    bring_in(tournament, "1. 林涛 何秀英\n2. 高峰 求搭档")
    undo(tournament, by=SYSTEM)
    assert (tournament.entries.count(), waiting_singles(tournament)) == (0, [])
