import pytest

from tournaments.referee import registry, wording
from tournaments.referee.forms import RulingForm
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.panels import ruling_panel
from tournaments.referee.services.rulings import rule
from tournaments.wording.history import SENTENCES

PARTS = {
    "code": "remind",
    "label": "Remind",
    "position": 15,
    "affects": Affects.NOTHING,
    "sentence": "%(side)s are reminded of the rules.",
    "usual_reasons": ("Talking",),
    "is_offered": lambda self, situation: situation.in_play,
    "apply": lambda self, context: {"side": context.side},
}


@pytest.fixture(autouse=True)
def _restore_the_registry():
    before = dict(registry.KINDS)
    yield
    registry.KINDS.clear()
    registry.KINDS.update(before)


@pytest.mark.parametrize("left_out", PARTS)
def test_a_kind_cannot_be_half_registered(left_out):
    with pytest.raises(TypeError, match=f"Remind lacks {left_out}$"):
        type("Remind", (RulingKind,), {name: part for name, part in PARTS.items() if name != left_out})
    assert "remind" not in registry.KINDS


@pytest.mark.parametrize(("code", "message"), [("warn", "two kinds"), ("x" * 21, "longer than 20")])
def test_a_code_must_be_new_and_fit_its_column(code, message):
    with pytest.raises(TypeError, match=message):
        type("Remind", (RulingKind,), PARTS | {"code": code})


def test_one_class_gives_the_button_the_form_the_effect_and_the_words(real, referee):
    def add_fields(self, form):
        form.choose("side", "Who?", form.side_choices())

    type("Remind", (RulingKind,), PARTS | {"add_fields": add_fields})

    assert [kind.code for kind in ruling_panel(real, referee, None)["kinds"]][:2] == ["remind", "warn"]
    form = RulingForm("remind", real, None, {"key": "1" * 32, "side": "1", "ground": "Talking"})
    assert form.is_valid()
    ruling = rule(real, form.to_request(), by=referee)
    assert str(ruling) == "Remind"
    assert wording.sentence(ruling).endswith(" are reminded of the rules.")


def test_the_stored_codes_keep_their_order_and_each_has_a_line_in_the_history():
    released = [
        "dismiss",
        "warn",
        "penalise",
        "pause",
        "resume",
        "add_time",
        "rewind",
        "void",
        "award",
        "head_start",
        "substitute",
        "grant_leave",
        "refuse_leave",
        "correct",
        "forfeit",
        "disqualify",
        "lift",
        "reinstate",
    ]
    codes = [kind.code for kind in registry.all_kinds()]
    assert [code for code in codes if code in released] == released
    assert all(f"ruled_{code}" in SENTENCES for code in codes)
