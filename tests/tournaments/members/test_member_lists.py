import base64
import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts import details, people
from accounts.actors import SYSTEM
from accounts.models import Club
from tests.support.tournaments import refused
from tournaments.members.reading import read_members
from tournaments.members.services import import_members, plan_import

LIST = "姓名,单位,会员号,性别,联系电话\n林涛,水务局,007,男,13800000001\n何秀英,水务局,8,女,\n"


def recorded(club):
    return sorted((str(m.user), *details.details_of(m).values()) for m in club.memberships.all())


def read(text):
    return [(member.name, member.details) for member in read_members(text.encode()).members]


def test_a_sheet_as_people_keep_it_reads_like_a_clean_one():
    kept = (
        "2026年会员名册\n\n序号;手机号码(必填);性 别;姓名/Name;工作单位;会员编号;备注\n"
        "1;１３８０００００００１;M;林　涛;水务局;007;队长\n"
        "2;无;女;何秀英;同上;8;\n3;;;;;;\n;;;合计：2人;;;\n"
    )
    assert read(kept) == read(LIST)
    assert [note.row for note in read_members(kept.encode()).warnings] == [None, 1, 7]
    assert read("林涛\n何秀英") == [("林涛", {}), ("何秀英", {})]
    with refused("no_header"):
        read("林涛,水务局\n何秀英,水务局")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("高峰,,,,1.38E+10", "cut 1.38E"),
        ("高峰,,,13800000000,", "is not a sex"),
        ("高峰、罗敏,,,,", "more than one name"),
        ("高峰,甲,乙,9,男,138", "more cells"),
        ("高峰,,007,,", "林涛 already has"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(club, row, cause):
    with pytest.raises(Exception, match=f"Row 4: .*{cause}"):
        import_members(club, (LIST + row).encode(), by=SYSTEM)
    assert not club.memberships.exists()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_reads_back_here_and_in_another_club(club, desk, extension):
    import_members(club, (LIST + "林涛,=电信局,,,+86 138\n").encode(), by=SYSTEM)
    file = desk.get(reverse("members:export", args=[club.slug]), {"as": extension}).content
    plan = plan_import(club, file)
    assert (len(plan.rows), plan.new, plan.changed, plan.questions, plan.problems) == (4, [], [], [], [])
    other = Club.objects.create(slug="other")
    import_members(other, file, by=SYSTEM)
    assert recorded(other) == recorded(club)
    assert club.audit_records.filter(action="members_exported").count() == 1


def test_the_command_names_the_row_that_could_be_either(club, tmp_path, capsys):
    _first, second = people.create_players(["林涛", "林涛"], club)
    path, key = tmp_path / "list.csv", second.public_id.hex[:8]
    path.write_bytes(LIST.encode("gb18030"))
    with pytest.raises(CommandError, match=rf"(?s)Row 2: Which 林涛.*{key}"):
        call_command("import_members", path, "--club", club.slug)
    for options, stored in ((["--dry-run"], 2), ([], 3)):
        call_command("import_members", path, "--club", club.slug, "--who", f"2={key}", *options)
        assert (json.loads(capsys.readouterr().out)["changed"], club.memberships.count()) == (1, stored)
    assert second.memberships.get().number == "007"
    # From now on the number tells them apart.
    assert not plan_import(club, LIST.encode()).questions


def test_the_api_imports_and_exports(club, script):
    people.create_players(["林涛", "林涛"], club)
    path, file = f"clubs/{club.slug}/members/import/", base64.b64encode(LIST.encode()).decode()
    [question] = script.post(path, file=file, dry_run=True)["questions"]
    assert script.refusal("post", path, {"file": file}) == (409, "ambiguous")
    done = script.post(path, file=file, answers={"2": question["options"][0]["key"]})
    assert (done["new"], done["changed"]) == (1, 1)
    assert "13800000001" in script.send("get", f"clubs/{club.slug}/members.csv").content.decode()
