from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    # The table's name is pinned first, so renaming the model leaves the table alone.
    operations = [
        migrations.AlterModelTable("Pulse", "games_pulse"),
        migrations.RenameModel("Pulse", "ProcessHeartbeat"),
    ]
