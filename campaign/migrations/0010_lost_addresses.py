from typing import Any

from django.db import migrations


def restore(apps: Any, editor: Any) -> None:
    """An account that allauth left with no address takes the one that it signs in with."""
    users = apps.get_model("campaign", "User").objects
    for each in apps.get_model("account", "EmailAddress").objects.filter(user__email=""):
        if not users.filter(email=each.email).exists():
            users.filter(pk=each.user_id).update(email=each.email)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_overwritten"), ("account", "0001_initial")]
    operations = [migrations.RunPython(restore, migrations.RunPython.noop)]
