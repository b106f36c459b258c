import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.ids
import campaign.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("ships", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Commission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_latest",
                    models.BooleanField(default=True, help_text="Her present or last orders."),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="commissions",
                        to="ships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Orders",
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
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("waiting", "Waiting"),
                            ("held", "Held"),
                            ("sailed", "Sailed"),
                            ("cancelled", "Cancelled"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "day",
                    models.IntegerField(
                        help_text="When they were last written, and so when they sail."
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "body",
                    models.JSONField(
                        encoder=campaign.models.base.RichEncoder,
                        help_text="In the rule system's own shape.",
                    ),
                ),
                ("summary", models.TextField()),
                (
                    "note",
                    models.TextField(
                        blank=True, help_text="Why they last changed, if not by their owner."
                    ),
                ),
                ("version", models.IntegerField(default=0)),
                (
                    "outlay",
                    models.BigIntegerField(help_text="What all the stakes together must come to."),
                ),
                ("earliest", models.IntegerField()),
                ("latest", models.IntegerField(help_text="After this day the venture is overdue.")),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="campaign.character",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
                (
                    "ships",
                    models.ManyToManyField(
                        related_name="+", through="trade.Commission", to="ships.ship"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "orders",
            },
        ),
        migrations.CreateModel(
            name="Encounter",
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
                ("key", models.CharField(max_length=80)),
                ("hold", models.JSONField()),
                (
                    "house",
                    models.JSONField(help_text="The log entries that the house rule would make."),
                ),
                (
                    "ruling",
                    models.JSONField(
                        help_text="Null once decided means the house rule.", null=True
                    ),
                ),
                ("is_decided", models.BooleanField()),
                ("is_played", models.BooleanField()),
                (
                    "act",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="campaign.act",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "orders",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="trade.orders",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="commission",
            name="orders",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="commissions",
                to="trade.orders",
            ),
        ),
        migrations.CreateModel(
            name="Call",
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
                ("last_day", models.IntegerField()),
                ("shown", models.JSONField(encoder=campaign.models.base.RichEncoder)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("chosen", "Chosen"), ("closed", "Closed")],
                        max_length=10,
                    ),
                ),
                ("choice", models.JSONField(null=True)),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.act",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "port",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
                (
                    "orders",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="trade.orders",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OrdersVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("waiting", "Waiting"),
                            ("held", "Held"),
                            ("sailed", "Sailed"),
                            ("cancelled", "Cancelled"),
                        ],
                        max_length=10,
                    ),
                ),
                ("day", models.IntegerField()),
                ("body", models.JSONField(encoder=campaign.models.base.RichEncoder)),
                ("summary", models.TextField()),
                ("quote", models.JSONField(encoder=campaign.models.base.RichEncoder, null=True)),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "orders",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="trade.orders",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Override",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                ("value", models.IntegerField()),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overrides",
                        to="campaign.act",
                    ),
                ),
                (
                    "orders",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overrides",
                        to="trade.orders",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("settled_on", models.IntegerField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stakes",
                        to="campaign.character",
                    ),
                ),
                (
                    "orders",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stakes",
                        to="trade.orders",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="StakeOffer",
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
                ("amount", models.BigIntegerField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stake_offers",
                        to="campaign.character",
                    ),
                ),
                (
                    "orders",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="offers",
                        to="trade.orders",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("terms", models.JSONField()),
                ("ports", models.JSONField()),
                ("routes", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("campaign"), models.F("digest"), name="one_edition"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Venture",
            fields=[
                (
                    "orders",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="trade.orders",
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        encoder=campaign.models.base.RichEncoder,
                        help_text="In the rule system's own shape.",
                    ),
                ),
                ("chest", models.BigIntegerField(help_text="The sum of the money in its log.")),
                ("ending", models.JSONField(null=True)),
                (
                    "held",
                    models.JSONField(help_text="What it waits for the GM to decide.", null=True),
                ),
                (
                    "due",
                    models.IntegerField(
                        help_text="When it next acts, or its news is ripe. Null once all are told.",
                        null=True,
                    ),
                ),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ventures",
                        to="campaign.act",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ventures",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="trade.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.JSONField()),
                ("rolls", models.JSONField()),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="campaign.act",
                    ),
                ),
                (
                    "venture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="trade.venture",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Cargo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.IntegerField()),
                ("cost", models.BigIntegerField()),
                ("fate", models.CharField(max_length=10)),
                ("price", models.BigIntegerField()),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cargoes",
                        to="campaign.act",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ships.ship",
                    ),
                ),
                (
                    "venture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cargoes",
                        to="trade.venture",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "cargoes",
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="orders",
            index=models.Index(
                models.F("campaign"),
                models.F("status"),
                models.F("day"),
                models.F("id"),
                name="orders_by_status",
            ),
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                models.F("campaign"), models.F("is_played"), name="encounters_to_play"
            ),
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.UniqueConstraint(
                models.F("orders"), models.F("key"), name="one_encounter"
            ),
        ),
        migrations.AddConstraint(
            model_name="commission",
            constraint=models.UniqueConstraint(
                models.F("ship"),
                condition=models.Q(("is_latest", True)),
                name="one_latest_commission",
            ),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(models.F("campaign"), models.F("last_day"), name="calls_by_day"),
        ),
        migrations.AddConstraint(
            model_name="override",
            constraint=models.UniqueConstraint(
                models.F("orders"), models.F("key"), name="one_override"
            ),
        ),
        migrations.AddIndex(
            model_name="stake",
            index=models.Index(
                models.F("character"),
                models.F("settled_on"),
                models.F("id"),
                name="stakes_by_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="stake",
            constraint=models.UniqueConstraint(
                models.F("orders"), models.F("character"), name="one_stake"
            ),
        ),
        migrations.AddConstraint(
            model_name="stakeoffer",
            constraint=models.UniqueConstraint(
                models.F("orders"), models.F("character"), name="one_offer"
            ),
        ),
        migrations.AddIndex(
            model_name="venture",
            index=models.Index(models.F("campaign"), models.F("due"), name="ventures_due"),
        ),
    ]
