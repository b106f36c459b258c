import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.ids
import campaign.models.base
import campaign.models.campaigns
import campaign.models.invitations


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "id",
                    models.BigIntegerField(
                        default=campaign.ids.random_id,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("email", models.EmailField(max_length=254, unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "is_host",
                    models.BooleanField(
                        default=False,
                        help_text="Says who may make campaigns. A host is not thereby a GM.",
                    ),
                ),
                ("may_found", models.BooleanField(default=False, help_text="May make campaigns.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Calendar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("months", models.JSONField()),
                ("weekdays", models.JSONField()),
                ("era", models.CharField(blank=True, max_length=20)),
                ("epoch", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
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
                ("name", models.CharField(max_length=80)),
                ("system", models.CharField(max_length=20)),
                (
                    "preset",
                    models.CharField(help_text="The tables that `terms` began as.", max_length=40),
                ),
                ("terms", models.JSONField(encoder=campaign.models.base.RichEncoder)),
                (
                    "drawing",
                    models.CharField(help_text="Names the backdrop of the chart.", max_length=40),
                ),
                (
                    "classes",
                    models.JSONField(
                        default=list, help_text="The social classes that its rules know."
                    ),
                ),
                ("coin", models.CharField(max_length=20)),
                ("starting_purse", models.BigIntegerField()),
                (
                    "meeting",
                    models.CharField(
                        choices=[
                            ("port", "When owner and ship are in one port"),
                            ("anywhere", "The same day, anywhere"),
                        ],
                        default="port",
                        max_length=10,
                    ),
                ),
                ("day", models.IntegerField(default=0)),
                (
                    "revision",
                    models.IntegerField(default=0, help_text="Rises whenever the clock is moved."),
                ),
                (
                    "secret",
                    models.CharField(
                        default=campaign.models.campaigns.new_secret,
                        help_text="Keys the dice.",
                        max_length=64,
                    ),
                ),
                (
                    "calendar",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, to="campaign.calendar"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Act",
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
                ("day", models.IntegerField()),
                (
                    "to_day",
                    models.IntegerField(help_text="Where a tick left the clock.", null=True),
                ),
                ("text", models.TextField()),
                (
                    "overwrote",
                    models.JSONField(default=dict, encoder=campaign.models.base.RichEncoder),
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
                        related_name="acts",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Character",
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
                ("social_class", models.CharField(blank=True, max_length=20)),
                (
                    "stigma",
                    models.CharField(
                        blank=True, help_text="What owning a ship cost him.", max_length=200
                    ),
                ),
                (
                    "details",
                    models.JSONField(
                        default=dict, help_text="His sheet and the like, as the rules keep them."
                    ),
                ),
                (
                    "request",
                    models.CharField(
                        blank=True, help_text="A move that he asks of the GM.", max_length=200
                    ),
                ),
                (
                    "purse",
                    models.BigIntegerField(default=0, help_text="The sum of his purse entries."),
                ),
                (
                    "own_day",
                    models.IntegerField(
                        help_text="Set while he does not follow the clock.", null=True
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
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
                    "token",
                    models.CharField(
                        default=campaign.models.invitations.new_token, max_length=40, unique=True
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("player", "a player"), ("gm", "a GM"), ("host", "Host")],
                        max_length=10,
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_open", models.BooleanField(default=True)),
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
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Member",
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
                ("is_gm", models.BooleanField(default=False)),
                ("wants_mail", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Port",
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
                ("region", models.CharField(blank=True, max_length=60)),
                ("position", models.IntegerField(help_text="Its place in lists.")),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                (
                    "label",
                    models.CharField(
                        default="e", help_text="The side that its name is on.", max_length=2
                    ),
                ),
                ("can_be_home", models.BooleanField(default=True)),
                (
                    "ice_chance",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Percent, a winter month."
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ports",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Condition",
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
                ("day", models.IntegerField()),
                ("until", models.IntegerField()),
                ("changes", models.JSONField(help_text="What the GM changed on that day.")),
                ("was", models.JSONField(help_text="The facts on the day before.")),
                ("facts", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "port",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Closure",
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
                ("first_day", models.IntegerField()),
                ("last_day", models.IntegerField()),
                ("announced_on", models.IntegerField()),
                ("lifted_on", models.IntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="closures",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "port",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="character",
            name="home",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaign.port"
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="home_port",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.port",
            ),
        ),
        migrations.CreateModel(
            name="PurseEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.IntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("grant", "Grant"),
                            ("hull", "Hull"),
                            ("sale", "Sale"),
                            ("upkeep", "Upkeep"),
                            ("fee", "Fee"),
                            ("stake", "Stake"),
                            ("proceeds", "Proceeds"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("balance", models.BigIntegerField()),
                ("memo", models.CharField(max_length=300)),
                (
                    "subject",
                    models.BigIntegerField(help_text="The id of what it paid for.", null=True),
                ),
                (
                    "act",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaign.act",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaign.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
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
                ("day", models.IntegerField(help_text="When he learnt it.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("return", "Return"),
                            ("loss", "Loss"),
                            ("log", "Log"),
                            ("held", "Held"),
                            ("note", "Note"),
                        ],
                        max_length=10,
                    ),
                ),
                ("headline", models.CharField(max_length=300)),
                (
                    "log",
                    models.JSONField(
                        encoder=campaign.models.base.RichEncoder,
                        help_text="Entries: day, text, and money.",
                    ),
                ),
                (
                    "accounts",
                    models.JSONField(
                        encoder=campaign.models.base.RichEncoder,
                        help_text="Labelled sums: his profit.",
                    ),
                ),
                ("proceeds", models.BigIntegerField(help_text="What it put in his purse.")),
                (
                    "subject",
                    models.BigIntegerField(help_text="The id of what it reports on.", null=True),
                ),
                ("seen", models.BooleanField(default=False)),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="campaign.act",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="campaign.character",
                    ),
                ),
            ],
            options={
                "ordering": ["-day", "headline", "id"],
            },
        ),
        migrations.CreateModel(
            name="Letter",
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
                ("to", models.EmailField(max_length=254)),
                ("subject", models.CharField(max_length=250)),
                ("text", models.TextField(blank=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("refused", "Refused"),
                            ("unsent", "Not sent"),
                        ],
                        max_length=10,
                    ),
                ),
                ("written_at", models.DateTimeField()),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="Until then it is in grace, leased, or backing off."
                    ),
                ),
                ("attempts", models.IntegerField()),
                ("error", models.CharField(blank=True, max_length=300)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.report",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Route",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("days", models.PositiveIntegerField()),
                (
                    "via",
                    models.JSONField(default=list, help_text="Points that it is drawn through."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="routes",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
                (
                    "origin",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Stay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.IntegerField()),
                (
                    "aboard",
                    models.BigIntegerField(help_text="The id of what he travels on.", null=True),
                ),
                ("note", models.CharField(blank=True, max_length=120)),
                (
                    "act",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stays",
                        to="campaign.act",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stays",
                        to="campaign.character",
                    ),
                ),
                (
                    "port",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaign.port",
                    ),
                ),
            ],
            options={
                "ordering": ["day", "id"],
            },
        ),
        migrations.AddIndex(
            model_name="act",
            index=models.Index(models.F("campaign"), models.F("at"), name="acts_in_order"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("user"), name="one_membership"
            ),
        ),
        migrations.AddIndex(
            model_name="condition",
            index=models.Index(models.F("campaign"), models.F("until"), name="conditions_in_force"),
        ),
        migrations.AddIndex(
            model_name="condition",
            index=models.Index(models.F("campaign"), models.F("day"), name="conditions_in_order"),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(
                models.F("port"), models.F("day"), name="one_condition_a_day"
            ),
        ),
        migrations.AddIndex(
            model_name="purseentry",
            index=models.Index(models.F("character"), models.F("id"), name="entries_in_order"),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(models.F("character"), models.F("day"), name="reports_in_order"),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                models.F("character"), condition=models.Q(("seen", False)), name="reports_unseen"
            ),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(
                models.F("campaign"), models.F("written_at"), name="letters_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(
                models.F("due_at"),
                condition=models.Q(("status", "waiting")),
                name="letters_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(
                models.F("campaign"),
                condition=models.Q(("error", ""), _negated=True),
                name="letters_failing",
            ),
        ),
        migrations.AddConstraint(
            model_name="route",
            constraint=models.CheckConstraint(
                condition=models.Q(("days__gt", 0)), name="takes_time"
            ),
        ),
        migrations.AddIndex(
            model_name="stay",
            index=models.Index(models.F("character"), models.F("day"), name="stays_in_order"),
        ),
    ]
