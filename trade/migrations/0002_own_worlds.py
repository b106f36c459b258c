import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_own_worlds"),
        ("ships", "0002_own_worlds"),
        ("trade", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="edition",
            name="facts",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="edition",
            name="ice",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="orders",
            name="character",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="orders",
                to="campaign.character",
            ),
        ),
        migrations.AddIndex(
            model_name="orders",
            index=models.Index(models.F("character"), models.F("day"), name="orders_by_day"),
        ),
    ]
