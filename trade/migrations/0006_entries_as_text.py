from django.db import migrations, models

import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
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
        )
    ]
