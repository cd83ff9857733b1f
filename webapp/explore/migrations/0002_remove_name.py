from django.db import migrations, models


class Migration(migrations.Migration):
    """The name was generated from the settings, and is now generated when it is shown."""

    dependencies = [("explore", "0001_initial")]

    operations = [
        # The default lets the removal be reversed.
        migrations.AlterField("exploration", "name", models.CharField(max_length=200, default="")),
        migrations.RemoveField("exploration", "name"),
    ]
