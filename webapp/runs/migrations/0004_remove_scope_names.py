from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0003_fill_scope_keys")]

    operations = [
        migrations.RemoveField("run", "scope_name"),
        migrations.RemoveField("correctedparagraph", "scope_name"),
        migrations.AlterField(
            "run",
            "scope",
            models.ForeignKey("wordlists.reviewscope", models.PROTECT, related_name="runs"),
        ),
        migrations.AlterField(
            "correctedparagraph",
            "scope",
            models.ForeignKey(
                "wordlists.reviewscope", models.CASCADE, related_name="corrected_paragraphs"
            ),
        ),
        migrations.AddConstraint(
            "correctedparagraph",
            models.UniqueConstraint(fields=("scope", "sha256"), name="one_paragraph_per_scope"),
        ),
    ]
