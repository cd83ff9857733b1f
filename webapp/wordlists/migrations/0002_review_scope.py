from django.conf import settings
from django.db import migrations, models


def build_id_field() -> tuple[str, models.Field]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("corpora", "0001_initial"), ("wordlists", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "ReviewScope",
            [
                build_id_field(),
                ("corpus_count", models.PositiveIntegerField(default=0)),
                ("corpora", models.ManyToManyField("corpora.corpus", related_name="review_scopes")),
                (
                    "reader",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "RetainedNote",
            [
                build_id_field(),
                ("word", models.CharField(max_length=200)),
                ("text", models.TextField()),
                (
                    "word_list",
                    models.ForeignKey(
                        "wordlists.wordlist", models.CASCADE, related_name="retained_notes"
                    ),
                ),
            ],
        ),
        migrations.AddField("entry", "kind_timestamp", models.BigIntegerField(db_default=0)),
        migrations.RemoveConstraint("wordlist", "one_list_a_verdict"),
        migrations.RenameField("wordlist", "scope", "scope_name"),
        migrations.AddField(
            "wordlist",
            "scope",
            models.ForeignKey(
                "wordlists.reviewscope", models.SET_NULL, null=True, related_name="word_lists"
            ),
        ),
    ]
