import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_the_gms_hand"),
        ("ships", "0003_the_gms_hand"),
        ("trade", "0003_fill_own_worlds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ShipOffer",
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
                ("price", models.BigIntegerField()),
                ("day", models.IntegerField(help_text="It holds for that day alone.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="act_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="orders",
            name="act",
            field=models.ForeignKey(
                help_text="Set on a repeat.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.act",
            ),
        ),
        migrations.AddField(
            model_name="orders",
            name="is_locked",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Their outcome was seen, and then undone.",
            ),
        ),
        migrations.AddField(
            model_name="orders",
            name="keep",
            field=models.BigIntegerField(
                db_default=0, default=0, help_text="What a repeat must leave in the purse."
            ),
        ),
        migrations.AddField(
            model_name="orders",
            name="repeats",
            field=models.IntegerField(
                db_default=0, default=0, help_text="How many more times they are to be given."
            ),
        ),
        migrations.AddField(
            model_name="ordersversion",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="campaign.campaign",
            ),
        ),
        migrations.AddIndex(
            model_name="orders",
            index=models.Index(
                models.F("campaign"), condition=models.Q(("repeats__gt", 0)), name="orders_standing"
            ),
        ),
        migrations.AddIndex(
            model_name="ordersversion",
            index=models.Index(models.F("campaign"), models.F("at"), name="versions_in_order"),
        ),
        migrations.AddField(
            model_name="shipoffer",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ship_offers",
                to="campaign.character",
            ),
        ),
        migrations.AddField(
            model_name="shipoffer",
            name="ship",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="offer", to="ships.ship"
            ),
        ),
    ]
