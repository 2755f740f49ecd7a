from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_process_heartbeat"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockOrigin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("boot", models.CharField(max_length=40, unique=True)),
                ("origin", models.BigIntegerField()),
                ("lead", models.BigIntegerField()),
            ],
        ),
    ]
