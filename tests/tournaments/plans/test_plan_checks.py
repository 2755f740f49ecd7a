import pytest
from django.utils import translation

from tournaments.formats.errors import PlanError
from tournaments.formats.plan_checks import check_plan, forecast
from tournaments.formats.plan_json import read_plan, write_plan
from tournaments.wording.errors import error_text

SWISS, ROUND_ROBIN, KNOCKOUT = ({"system": system} for system in ("swiss", "round_robin", "knockout"))


def taking(stage, first, last, **more):
    return stage | {"takes": {"stage": 1, "places": [first, last], **more}}


def tables_by_round(stages, entries):
    plan = read_plan(stages)
    check_plan(plan)
    return [each.meetings for each in forecast(plan, {"": entries})]


@pytest.mark.parametrize(
    ("stages", "entries", "tables"),
    [
        ([SWISS | {"rounds": 3, "groups": 4}], 24, [[12, 12, 12]]),
        ([KNOCKOUT | {"draw": "lot"}], 14, [[7, 3, 2, 1]]),
        ([KNOCKOUT | {"third_place": True}], 6, [[2, 2, 2]]),
        ([KNOCKOUT | {"survivors": 4}], 16, [[8, 4]]),
        ([ROUND_ROBIN | {"groups": 2, "in_turn": True}], 7, [[1, 1, 1, 2, 2, 2]]),
        ([KNOCKOUT, taking(ROUND_ROBIN, 1, 4), taking(ROUND_ROBIN, 5, 8)], 16, [[8, 4], [2] * 3, [2] * 3]),
        ([ROUND_ROBIN | {"groups": 4}, taking(KNOCKOUT, 1, 2, per_group=True)], 16, [[8] * 3, [4, 2, 1]]),
    ],
)
def test_the_forecast(stages, entries, tables):
    assert tables_by_round(stages, entries) == tables
    assert read_plan(write_plan(read_plan(stages))) == read_plan(stages)


@pytest.mark.parametrize(
    ("stages", "entries", "code", "stage"),
    [
        ([SWISS, {"system": "ladder"}], 8, "bad_value", 2),
        ([SWISS | {"round": 3}], 8, "unknown_key", 1),
        ([SWISS | {"rounds": True}], 8, "bad_value", 1),
        ([SWISS | {"dates": ["2027-03-14", "2027-03-07"]}], 8, "bad_value", 1),
        ([SWISS | {"draw": "bracket"}], 8, "bad_draw", 1),
        ([SWISS | {"third_place": True}], 8, "key_not_for_system", 1),
        ([SWISS, taking(KNOCKOUT, 4, 1)], 8, "bad_value", 2),
        ([SWISS, KNOCKOUT | {"takes": {"stage": 2}}], 8, "takes_later_stage", 2),
        ([SWISS, taking(KNOCKOUT, 1, 2, per_group=True)], 8, "source_has_no_groups", 2),
        ([SWISS, taking(KNOCKOUT, 1, 4), taking(KNOCKOUT, 4, 8)], 8, "places_taken_twice", 3),
        ([SWISS, {"system": "individual"}], 8, "individuals_and_pairs", 2),
        ([SWISS | {"groups": 2, "group_size": 4}], 8, "groups_given_twice", 1),
        ([SWISS | {"deal": "pots"}], 8, "needs_groups", 1),
        ([SWISS | {"in_advance": True}], 8, "advance_needs_lot", 1),
        ([ROUND_ROBIN | {"apart": "strict"}], 8, "cannot_keep_apart", 1),
        ([KNOCKOUT | {"survivors": 3}], 8, "survivors_not_halved", 1),
        ([KNOCKOUT | {"survivors": 4, "third_place": True}], 8, "third_place_without_final", 1),
        ([SWISS, taking(KNOCKOUT, 1, 4, carry=1)], 8, "carry_into_knockout", 2),
        ([SWISS, taking(KNOCKOUT, 1, 16)], 8, "too_few_places", 2),
        ([SWISS | {"groups": 2}, taking(KNOCKOUT, 1, 5, per_group=True)], 8, "too_few_places_in_groups", 2),
        ([SWISS | {"groups": 5}], 8, "stage_groups_too_small", 1),
        ([SWISS | {"rounds": 8}], 8, "too_many_rounds", 1),
        ([KNOCKOUT | {"survivors": 8}], 8, "nobody_goes_out", 1),
        ([ROUND_ROBIN], 2049, "stage_too_large", 1),
    ],
)
def test_an_impossible_plan_is_refused_with_the_stage_and_the_cause(stages, entries, code, stage):
    with pytest.raises(PlanError) as refusal:
        tables_by_round(stages, entries)
    assert (refusal.value.code, refusal.value.values["stage"]) == (code, stage)
    with translation.override("zh-hans"):
        assert f"第{stage}阶段" in error_text(refusal.value).replace(" ", "")
