from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial"), ("wordlists", "0002_review_scope")]

    operations = [
        migrations.RemoveConstraint("correctedparagraph", "one_paragraph"),
        migrations.RenameField("run", "scope", "scope_name"),
        migrations.RenameField("correctedparagraph", "scope", "scope_name"),
        # The default lets the column's removal be reversed.
        migrations.AlterField("correctedparagraph", "scope_name", models.TextField(default="")),
        migrations.AddField(
            "run",
            "scope",
            models.ForeignKey(
                "wordlists.reviewscope", models.PROTECT, null=True, related_name="runs"
            ),
        ),
        migrations.AddField(
            "correctedparagraph",
            "scope",
            models.ForeignKey(
                "wordlists.reviewscope",
                models.CASCADE,
                null=True,
                related_name="corrected_paragraphs",
            ),
        ),
        migrations.AddField(
            "run",
            "hidden_lists",
            models.ManyToManyField("wordlists.wordlist", related_name="hiding_runs"),
        ),
    ]
