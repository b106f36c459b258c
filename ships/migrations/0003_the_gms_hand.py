from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ships", "0002_own_worlds"),
    ]

    operations = [
        migrations.AddField(
            model_name="ship",
            name="gone_on",
            field=models.IntegerField(
                help_text="When she was sold, or known to be lost.", null=True
            ),
        ),
    ]
