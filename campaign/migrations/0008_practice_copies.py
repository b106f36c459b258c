from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_drop_letter_report"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="is_practice",
            field=models.BooleanField(default=False, help_text="A copy, which sends no mail."),
        ),
    ]
