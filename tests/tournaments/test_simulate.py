import pytest
from django.core.management import CommandError, call_command

from games.verification import all_discrepancies
from tournaments.models import ResultRecord, Tournament

pytestmark = pytest.mark.django_db


def simulate(*args):
    call_command("simulate", "--slug", "s", *args)


@pytest.mark.slow
@pytest.mark.parametrize(
    "format", ["swiss", "round_robin", "knockout", "double_knockout", "groups_knockout", "individual", "team"]
)
def test_every_format_finishes_from_slips(format, capsys):
    simulate("--format", format, "--entries", "5", "--rounds", "2", "--results-only")
    assert Tournament.objects.get().status == "finished"
    assert len(capsys.readouterr().out.splitlines()) == 6


@pytest.mark.slow
@pytest.mark.parametrize(("format", "entries"), [("swiss", "3"), ("individual", "5"), ("team", "2")])
def test_bots_play_to_the_end_and_the_record_verifies(format, entries):
    simulate("--format", format, "--entries", entries, "--rounds", "1", "--hands", "1")
    played = ResultRecord.objects.filter(outcome="played")
    assert {(record.source, len(record.value.hands)) for record in played} == {("online", 1)}
    assert list(all_discrepancies()) == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--entries", "1"], "At least 2"),
        (["--entries", "4", "--rounds", "4"], "at most 3 rounds"),
        (["--entries", "4", "--hands", "0"], "--hands"),
        (["--entries", "4", "--slug", "a/b"], "short name"),
    ],
)
def test_unusable_input_names_the_cause_and_stores_nothing(args, cause):
    with pytest.raises(CommandError, match=cause):
        simulate("--format", "swiss", *args)
    assert not Tournament.objects.exists()
