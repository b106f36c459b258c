import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ShipType",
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
                ("price", models.BigIntegerField()),
                ("note", models.CharField(blank=True, max_length=200)),
                ("upkeep", models.BigIntegerField(default=0, help_text="For each month.")),
                (
                    "stigma",
                    models.JSONField(
                        default=dict, help_text="What owning one costs, by social class."
                    ),
                ),
                (
                    "traits",
                    models.JSONField(help_text="Figures that the rule system reads, by name."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ship_types",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["price", "name"],
            },
        ),
        migrations.CreateModel(
            name="Ship",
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
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("port", "In Port"),
                            ("sea", "At Sea"),
                            ("lost", "Lost"),
                            ("sold", "Sold"),
                        ],
                        default="port",
                        max_length=10,
                    ),
                ),
                (
                    "returned_on",
                    models.IntegerField(help_text="When her last venture ended.", null=True),
                ),
                (
                    "details",
                    models.JSONField(
                        default=dict, help_text="Her crew and state, as the rules keep them."
                    ),
                ),
                (
                    "cargo",
                    models.BigIntegerField(
                        default=0, help_text="Kept aboard from her last voyage."
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ships",
                        to="campaign.character",
                    ),
                ),
                (
                    "port",
                    models.ForeignKey(
                        help_text="Where she lies, or sailed from.",
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
                (
                    "type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="ships.shiptype",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
                "indexes": [
                    models.Index(models.F("owner"), models.F("status"), name="ships_by_owner")
                ],
            },
        ),
    ]
