from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("remote", "0001_initial")]

    operations = [migrations.RenameField(model_name="outsidebot", old_name="secret", new_name="nonce")]
