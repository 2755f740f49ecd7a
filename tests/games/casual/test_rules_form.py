from dataclasses import fields

import pytest

from games.engine.rules import CHOICES, PRESETS, Rules, make_rules
from games.rules_form import PRESET_NAMES, RulesForm

CHANGES = {name: values[-1] for name, values in CHOICES.items()} | {
    "ace_attempts": 3,
    "tribute": False,
    "starting_levels": ["2", "T"],
    "fixed_level": "7",
}


def test_the_form_keeps_up_with_the_engine():
    assert CHANGES.keys() == {field.name for field in fields(Rules)}
    assert PRESET_NAMES.keys() == PRESETS.keys()
    for name, values in CHOICES.items():
        assert [value for value, _ in RulesForm.base_fields[name].choices] == ["", *values]


@pytest.mark.parametrize("preset", PRESETS)
def test_blank_options_follow_the_preset(preset):
    form = RulesForm({"preset": preset})
    assert form.is_valid()
    assert (form.rule_options(), form.rules()) == ({}, PRESETS[preset])


@pytest.mark.parametrize(("name", "value"), CHANGES.items())
def test_each_option_survives_being_edited_again(name, value):
    form = RulesForm(RulesForm.initial_for("national", {name: value}))
    assert form.is_valid()
    assert form.rules() == make_rules("national", {name: value})


def test_a_fixed_level_and_starting_levels_exclude_each_other():
    form = RulesForm({"preset": "suqian", "fixed_level": "5", "starting_level_1": "9"})
    assert list(form.errors) == ["fixed_level"]
