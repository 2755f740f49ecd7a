"""A round keeps how far its stages had got, for its title, and how much of its lot the hall has seen."""

from collections import Counter
from typing import Any

from django.db import migrations, models

FINALS = {1: "final", 2: "semi_finals", 3: "quarter_finals"}


def finals_of(round: Any, stage: dict[str, Any], size: int) -> str:
    nodes = [node.split("-") for node in round.pairings.exclude(node="").values_list("node", flat=True)]
    sections = {section for section, _column, _row in nodes}
    if stage["system"] == "knockout" and "main" in sections:
        column = min(int(column) for section, column, _row in nodes if section == "main")
        return FINALS.get((size - 1).bit_length() - column + 1, "")
    return str(min(sections & {"third_place", "grand_final", "reset"}, default=""))


def give_phases(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.iterator():
        sizes = {stage.number: sum(map(len, stage.lineup)) for stage in tournament.stages.all()}
        played: Counter[int] = Counter()
        for round in tournament.rounds.order_by("number"):
            played.update(round.stage_numbers)
            round.phases = [
                {
                    "stage": number,
                    "nth": played[number],
                    "finals": finals_of(round, tournament.plan[number - 1], sizes[number]),
                    "group": None,
                }
                for number in round.stage_numbers
            ]
            round.save(update_fields=["phases"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_club_templates")]

    operations = [
        migrations.AddField(model_name="round", name="phases", field=models.JSONField(default=list)),
        migrations.AddField(
            model_name="round", name="revealed", field=models.PositiveIntegerField(null=True)
        ),
        migrations.RunPython(give_phases, migrations.RunPython.noop),
    ]
