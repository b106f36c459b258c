from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import campaign.models.base


def move_what_ticks_overwrote(apps: Any, schema_editor: Any) -> None:
    acts, kept = (apps.get_model("campaign", name) for name in ("Act", "Overwritten"))
    for pk, tables in acts.objects.filter(kind="tick").values_list("pk", "overwrote").iterator(10):
        kept.objects.bulk_create(
            kept(act_id=pk, table=table, rows=rows) for table, rows in tables.items()
        )


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_practice_copies"),
    ]

    operations = [
        migrations.CreateModel(
            name="Overwritten",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=60)),
                (
                    "rows",
                    models.JSONField(
                        encoder=campaign.models.base.RichEncoder,
                        help_text="Their columns, by their ids.",
                    ),
                ),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overwritten",
                        to="campaign.act",
                    ),
                ),
            ],
        ),
        migrations.RunPython(move_what_ticks_overwrote),
        migrations.RemoveField(
            model_name="act",
            name="overwrote",
        ),
    ]
