from typing import Any

from django.db import migrations


def make_digests(apps: Any, schema_editor: Any) -> None:
    """A letter of one report becomes a digest of one."""
    letters = apps.get_model("campaign", "Letter").objects
    members = apps.get_model("campaign", "Member").objects.values_list("campaign", "user", "pk")
    member_of = {(campaign, user): pk for campaign, user, pk in members}
    stored = list(letters.exclude(report=None).select_related("report__character"))
    for letter in stored:
        letter.report_ids, letter.act_id = [letter.report_id], letter.report.act_id
        letter.member_id = member_of.get((letter.campaign_id, letter.report.character.player_id))
    letters.bulk_update(stored, ["report_ids", "act_id", "member"], batch_size=200)


def mark_ticks(apps: Any, schema_editor: Any) -> None:
    apps.get_model("campaign", "Act").objects.exclude(to_day=None).update(kind="tick")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_the_gms_hand")]

    operations = [migrations.RunPython(make_digests), migrations.RunPython(mark_ticks)]
