from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0003_fill_scope_keys"), ("wordlists", "0003_date_kinds")]

    operations = [
        migrations.RemoveField("wordlist", "scope_name"),
        migrations.AddConstraint(
            "wordlist",
            models.UniqueConstraint(fields=("scope", "role"), name="one_list_per_role"),
        ),
    ]
