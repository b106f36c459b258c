from typing import Any

from django.db import migrations, models

import campaign.models.base


def gather(apps: Any, schema_editor: Any) -> None:
    for calendar in apps.get_model("campaign", "Calendar").objects.all():
        calendar.shape = {
            "months": [
                {"name": name, "days": days, "season": season, "sailing": sailing}
                for name, days, season, _, sailing in calendar.months
            ],
            "leap_days": [
                {"month": name, "years": str(every)}
                for name, _, _, every, _ in calendar.months
                if every
            ],
            "weekdays": calendar.weekdays,
            "era": calendar.era,
            "epoch": calendar.epoch,
        }
        calendar.save(update_fields=["shape"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_cache")]

    operations = [
        migrations.AddField(
            "calendar",
            "shape",
            models.JSONField(
                default=dict, encoder=campaign.models.base.RichEncoder, help_text="A Reckoning."
            ),
            preserve_default=False,
        ),
        migrations.RunPython(gather),
        *(
            migrations.RemoveField("calendar", name)
            for name in ("months", "weekdays", "era", "epoch")
        ),
    ]
