from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ships", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ship",
            name="paid",
            field=models.BigIntegerField(default=0, help_text="What she cost her owner."),
        ),
        migrations.AddField(
            model_name="ship",
            name="upkeep",
            field=models.BigIntegerField(
                default=0, help_text="Her type's, as it stood when she was last in port."
            ),
        ),
        migrations.AddField(
            model_name="shiptype",
            name="is_for_sale",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="shiptype",
            name="key",
            field=models.CharField(
                blank=True, help_text="The ready type that it began as.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="shiptype",
            name="travels",
            field=models.CharField(default="water", max_length=5),
        ),
    ]
