from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_duplicate")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="is_cancelled",
            field=models.BooleanField(default=False, editable=False),
        )
    ]
