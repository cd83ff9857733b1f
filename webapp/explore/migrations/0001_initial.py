import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("runs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Exploration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "pipeline",
                    models.CharField(
                        choices=[("map", "Map"), ("topics", "Topics"), ("themes", "Associations")],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("settings", models.JSONField(default=dict)),
                ("words", models.JSONField(default=list)),
                ("topic_names", models.JSONField(default=dict)),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="explorations",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
