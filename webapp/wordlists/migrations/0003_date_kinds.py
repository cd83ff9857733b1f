from typing import Any

from django.db import migrations


def set_kind_timestamps(apps: Any, schema_editor: Any) -> None:
    """Dates each kind by the last step of its list's history that gave it.

    Words that were added to a reference list stay undated, as imported ones do.
    """
    entries = apps.get_model("wordlists", "Entry").objects
    answer_list_ids = set(
        apps.get_model("wordlists", "DecisionList").objects.values_list("word_list", flat=True)
    )
    changes = apps.get_model("wordlists", "Change").objects.exclude(action="removed")
    for change in changes.select_related("word_list").order_by("pk").iterator():
        word_list = change.word_list
        is_reference = word_list.role == "reference" and word_list.pk not in answer_list_ids
        if is_reference and change.action == "added":
            continue
        for kind in {kind for _, kind in change.entries if kind}:
            words = [word for word, given_kind in change.entries if given_kind == kind]
            entries.filter(word_list=word_list, kind=kind, word__in=words).update(
                kind_timestamp=int(change.time.timestamp() * 1e6)
            )


class Migration(migrations.Migration):
    dependencies = [("wordlists", "0002_review_scope")]

    operations = [migrations.RunPython(set_kind_timestamps, migrations.RunPython.noop)]
