from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0004_remove_scope_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="export",
            name="checksum",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
    ]
