from typing import Any

from django.db import migrations, models

import campaign.models.base

LONG_COLUMNS = [
    ("trade_logpage", "entries"),
    ("trade_logpage", "rolls"),
    ("trade_venture", "state"),
    ("campaign_report", "log"),
    ("campaign_overwritten", "rows"),
]


def compress_quickly(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL's usual compression is a fifth of a large tick. Not every build has another."""
    if schema_editor.connection.vendor != "postgresql":
        return
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT enumvals FROM pg_settings WHERE name = 'default_toast_compression'")
        if "lz4" in cursor.fetchone()[0]:
            for table, column in LONG_COLUMNS:
                cursor.execute(f'ALTER TABLE {table} ALTER COLUMN "{column}" SET COMPRESSION lz4')


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_overwritten"),
        ("trade", "0005_fill_the_gms_hand"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="logpage",
                    name="entries",
                    field=models.JSONField(encoder=campaign.models.base.RichEncoder),
                ),
            ]
        ),
        migrations.RunPython(compress_quickly),
    ]
