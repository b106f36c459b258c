from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0006_fill_the_gms_hand")]

    operations = [migrations.RemoveField(model_name="letter", name="report")]
