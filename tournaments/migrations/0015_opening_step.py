from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0014_drawn_early"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="opening_step",
            field=models.BigIntegerField(db_index=True, editable=False, null=True),
        ),
    ]
