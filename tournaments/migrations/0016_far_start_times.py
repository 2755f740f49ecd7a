from datetime import UTC, datetime
from typing import Any

from django.db import migrations

LATEST = datetime(2999, 12, 31, tzinfo=UTC)


def bring_near(apps: Any, schema_editor: Any) -> None:
    """Earlier releases took a start in the year 9999, which overflows in another time zone."""
    apps.get_model("tournaments", "Round").objects.filter(starts_at__gt=LATEST).update(starts_at=LATEST)
    steps = apps.get_model("tournaments", "Step").objects.filter(changes__has_key="tournaments.round")
    for step in steps.iterator():
        sides = [side for both in step.changes["tournaments.round"].values() for side in both if side]
        far = [
            side
            for side in sides
            if side.get("starts_at") and datetime.fromisoformat(side["starts_at"]) > LATEST
        ]
        for side in far:
            side["starts_at"] = str(LATEST)
        if far:
            step.save(update_fields=["changes"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_opening_step")]

    operations = [migrations.RunPython(bring_near, migrations.RunPython.noop)]
