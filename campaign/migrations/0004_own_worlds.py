import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.ids
import campaign.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_calendar_shape"),
    ]

    operations = [
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaign.campaign",
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        default=campaign.ids.random_id,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("tables", models.JSONField(encoder=campaign.models.base.RichEncoder)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="drawing_size",
            field=models.JSONField(
                default=list, help_text="Width and height, in the units of ports' places."
            ),
        ),
        migrations.AddField(
            model_name="port",
            name="is_retired",
            field=models.BooleanField(default=False, help_text="Routes lead past it, uncounted."),
        ),
        migrations.AddField(
            model_name="port",
            name="key",
            field=models.CharField(
                blank=True, help_text="Its id in an imported file.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="port",
            name="latitude",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="port",
            name="longitude",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="port",
            name="revealed_on",
            field=models.IntegerField(default=-1, help_text="FOR_GOOD while secret."),
        ),
        migrations.AddField(
            model_name="route",
            name="kind",
            field=models.CharField(default="sea", max_length=5),
        ),
        migrations.AddField(
            model_name="route",
            name="variety",
            field=models.CharField(blank=True, help_text="Such as coastal.", max_length=20),
        ),
        migrations.AlterField(
            model_name="route",
            name="days",
            field=models.FloatField(),
        ),
        migrations.AlterField(
            model_name="route",
            name="origin",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="routes",
                to="campaign.port",
            ),
        ),
        migrations.AddIndex(
            model_name="purseentry",
            index=models.Index(models.F("character"), models.F("day"), name="entries_by_day"),
        ),
        migrations.AddConstraint(
            model_name="route",
            constraint=models.UniqueConstraint(
                fields=("origin", "destination", "kind"), name="one_route_of_a_kind"
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="uploads",
                to="campaign.campaign",
            ),
        ),
    ]
