from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_overwritten"),
        ("ships", "0003_the_gms_hand"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="ship",
            name="ships_by_owner",
        ),
        migrations.AddIndex(
            model_name="ship",
            index=models.Index(
                models.F("owner"), models.F("status"), models.F("gone_on"), name="ships_by_owner"
            ),
        ),
    ]
