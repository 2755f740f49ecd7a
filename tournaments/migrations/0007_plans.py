"""A tournament gets the plan that its format meant, and its scoring in full."""

from decimal import Decimal
from typing import Any

import django.core.validators
from django.db import migrations, models

import tournaments.models._validators
import tournaments.models.tournament

# The numbers that version 0.1.0 went by, wherever a tournament did not store its own.
SCORING = {
    "win": "2", "draw": "1", "loss": "0", "bye": "1.5", "forfeit_win": "2", "forfeit_loss": "0",
    "both_absent": "0", "sat_out": "0", "bye_is_win": False, "basis": "levels", "extra_hand_counts": True,
    "highest_level": 0, "level_total": "26", "level_base": "13", "level_step": "1", "level_cap": True,
    "level_bye": "17", "level_forfeit_win": "17", "level_forfeit_loss": "0", "level_both_absent": "0",
    "level_sat_out": "0", "hand_values": [3, 2, 1], "hand_count": 0,
    "tie_breaks": ["match_points", "level_points", "head_to_head", "wins", "level_difference", "opponent_match_points", "previous_rank", "lot"],
    "round_robin_tie_breaks": [], "lateness": [[5, "3"], [10, "4"]], "forfeit_limit": 2, "forfeits_in_a_row": 0,
    "strike_out_leavers": False, "replace_qualifiers": True, "forfeit_share": "0.6",
    "level_penalties": ["1", "2", "3"], "match_penalties": ["0.5", "1", "2"],
}  # fmt: skip
DUPLICATE = {"basis": "hand_points", "lateness": [[10, "2"]]}
DUPLICATE_PAIRS = ["percentage", "board_points", "shared"]
DUPLICATE_TEAMS = ["match_points", "board_points", "head_to_head", "wins", "opponent_match_points", "lot"]
STAGE: dict[str, Any] = {
    "name": "", "takes": None, "division": "", "rounds": None, "apart": "no", "groups": 1, "group_size": None,
    "deal": "seed", "in_turn": False, "overall": "points", "dates": [], "minutes": None,
    "closing_minutes": None, "hands": None, "rules": {}, "scoring": {},
}  # fmt: skip


def scoring_of(tournament: Any) -> dict[str, Any]:
    scoring: dict[str, Any] = SCORING | tournament.scoring
    if tournament.is_duplicate:
        order = DUPLICATE_TEAMS if tournament.format == "team" else DUPLICATE_PAIRS
        scoring = SCORING | DUPLICATE | {"tie_breaks": order}
    by_last_hand = scoring.pop("last_hand_breaks_tie", False)
    return scoring | {"equal_levels": "last_hand" if by_last_hand else "draw"}


def stage_of(tournament: Any, stage: Any) -> dict[str, Any]:
    keys = {"system": stage.kind, "first_round": tournament.first_round if stage.number == 1 else "seeded"}
    if stage.kind == "swiss":
        apart = "prefer" if tournament.keep_clubs_apart else "no"
        keys |= {"draw": "score", "rounds": tournament.round_count, "apart": apart, "in_advance": False}
    elif stage.kind == "individual":
        keys = {"system": "individual", "draw": "lot", "rounds": tournament.round_count, "in_advance": False}
    elif stage.kind in ("round_robin", "groups"):
        keys |= {"system": "round_robin", "draw": "schedule", "overall": "places"}
        keys["double"] = tournament.double_round_robin
        keys["groups"] = tournament.group_count if stage.kind == "groups" else 1
    else:
        keys |= {"draw": "bracket", "survivors": None, "part_by": "shared"}
        keys |= {"third_place": tournament.third_place} if stage.kind == "knockout" else {}
    if stage.number > 1:
        keys["takes"] = {"stage": 1, "places": [1, tournament.knockout_size], "per_group": False, "carry": 0}
    return STAGE | keys


def formats_to_plans(apps: Any, schema_editor: Any) -> None:
    Pairing, Round = (apps.get_model("tournaments", name) for name in ("Pairing", "Round"))
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        tournament.plan = [stage_of(tournament, stage) for stage in tournament.stages.order_by("number")]
        tournament.scoring = scoring_of(tournament)
        tournament.save(update_fields=["plan", "scoring"])
    for number in (1, 2):
        Round.objects.filter(stage__number=number).update(stage_numbers=[number])
    Pairing.objects.filter(round__stage__number=2).update(stage_number=2)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_settled_version"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="carried_level_points",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                default=Decimal("0"),
                max_digits=6,
                verbose_name="level points brought in",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="carried_match_points",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                default=Decimal("0"),
                max_digits=6,
                verbose_name="match points brought in",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="category",
            field=models.CharField(blank=True, max_length=50, verbose_name="prize category"),
        ),
        migrations.AddField(
            model_name="entry",
            name="division",
            field=models.CharField(blank=True, max_length=50, verbose_name="division"),
        ),
        migrations.AddField(
            model_name="entry",
            name="fixed_table",
            field=models.PositiveIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(9999),
                ],
                verbose_name="always at table",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="stage_number",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="stage"),
        ),
        migrations.AddField(
            model_name="round",
            name="date",
            field=models.DateField(null=True, verbose_name="date"),
        ),
        migrations.AddField(
            model_name="round",
            name="stage_numbers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="club_sizes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="cuts",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="hand_groups",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="schedules",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="closing_minutes",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(599),
                ],
                verbose_name="last minutes in which no new hand begins",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_own_plan",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="plan",
            field=models.JSONField(
                default=tournaments.models.tournament._default_plan,
                validators=[tournaments.models._validators.validate_plan],
                verbose_name="stages",
            ),
        ),
        migrations.AlterField(
            model_name="resultrecord",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("played", "Played"),
                    ("bye", "Bye"),
                    ("forfeit", "Forfeit"),
                    ("both_absent", "Both absent"),
                    ("sat_out", "Sat out"),
                    ("absent", "Did not come"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="scoring",
            field=models.JSONField(
                blank=True,
                default=tournaments.models.tournament._default_scoring,
                validators=[tournaments.models._validators.validate_scoring],
                verbose_name="scoring",
            ),
        ),
        migrations.RunPython(formats_to_plans),
        migrations.RemoveField(
            model_name="round",
            name="stage",
        ),
        migrations.RemoveField(
            model_name="stage",
            name="kind",
        ),
    ]
