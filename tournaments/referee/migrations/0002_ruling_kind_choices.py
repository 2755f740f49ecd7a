from django.db import migrations, models

import tournaments.referee.registry


class Migration(migrations.Migration):
    dependencies = [
        ("referee", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ruling",
            name="kind",
            field=models.CharField(choices=tournaments.referee.registry.kind_choices, max_length=20),
        ),
    ]
