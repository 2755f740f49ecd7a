from typing import Any

from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        # Otherwise the text stays in the file's free space.
        schema_editor.execute("PRAGMA secure_delete = ON")
    apps.get_model("axes", "AccessAttempt").objects.update(get_data="", post_data="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_members_and_workplaces"),
        ("axes", "0001_initial"),
    ]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
