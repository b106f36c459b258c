import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_own_worlds"),
    ]

    operations = [
        migrations.CreateModel(
            name="Schedule",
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
                ("count", models.PositiveIntegerField()),
                (
                    "unit",
                    models.CharField(
                        choices=[("day", "Day"), ("week", "Week"), ("month", "Month")], max_length=5
                    ),
                ),
                ("weekdays", models.JSONField()),
                ("at", models.TimeField()),
                ("zone", models.CharField(max_length=60)),
                ("every_weeks", models.PositiveIntegerField(default=1)),
                ("first_week", models.DateField()),
                (
                    "is_reviewed",
                    models.BooleanField(
                        default=False, help_text="A turn waits for a GM to commit it."
                    ),
                ),
                (
                    "remind_hours",
                    models.PositiveIntegerField(
                        default=24, help_text="Before the deadline; 0 for none."
                    ),
                ),
                ("next_at", models.DateTimeField(db_index=True)),
                ("is_paused", models.BooleanField(default=False)),
                (
                    "is_held",
                    models.BooleanField(
                        default=False, help_text="A turn is waiting to be reviewed."
                    ),
                ),
                ("reminded_for", models.DateTimeField(null=True)),
                (
                    "notice",
                    models.CharField(
                        blank=True, help_text="For the GM's dashboard.", max_length=300
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="act",
            name="deeds",
            field=models.IntegerField(help_text="The campaign's, at a tick.", null=True),
        ),
        migrations.AddField(
            model_name="act",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[("", "Other"), ("tick", "Tick"), ("roll", "Roll"), ("undo", "Undo")],
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="act",
            name="revision",
            field=models.IntegerField(help_text="The campaign's, before a tick.", null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="deeds",
            field=models.IntegerField(
                default=0, help_text="Rises with each deed that bars an undo."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="is_over",
            field=models.BooleanField(
                default=False, help_text="The truth is open to every member."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="undos",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="news_waits",
            field=models.BooleanField(
                default=False, help_text="His player has not looked since he was last told."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="passed_at",
            field=models.IntegerField(
                help_text="The revision at which he had no orders to give.", null=True
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="act_id",
            field=models.BigIntegerField(db_index=True, help_text="That of a digest.", null=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="member",
            field=models.ForeignKey(
                help_text="Set if he can turn it off.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.member",
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="report_ids",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="user",
            name="time_zone",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AlterField(
            model_name="purseentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("grant", "Grant"),
                    ("hull", "Hull"),
                    ("sale", "Sale"),
                    ("upkeep", "Upkeep"),
                    ("fee", "Fee"),
                    ("stake", "Stake"),
                    ("proceeds", "Proceeds"),
                    ("payment", "Payment"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="act",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="campaign.act",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("return", "Return"),
                    ("loss", "Loss"),
                    ("log", "Log"),
                    ("held", "Held"),
                    ("rumour", "Rumour"),
                    ("note", "Note"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Token",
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
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.character",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="campaign.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
