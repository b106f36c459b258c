import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ships", "0004_ships_gone"),
    ]

    operations = [
        migrations.AddField(
            model_name="ship",
            name="formerly",
            field=models.ForeignKey(
                help_text="Her line in the register of the character who sold her.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="ships.ship",
            ),
        ),
    ]
