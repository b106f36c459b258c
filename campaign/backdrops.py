"""What the chart is drawn on."""

from hashlib import sha256

from campaign import bulk
from campaign.deeds import locked, record
from campaign.maps.sites import WIDTH
from campaign.models import Campaign, Picture, Port, User
from campaign.readers.pictures import Encoded


def store_picture(campaign: Campaign, data: bytes) -> None:
    kept = {"data": data, "digest": sha256(data).hexdigest()}
    Picture.objects.update_or_create(campaign=campaign, defaults=kept)


def change_backdrop(campaign: Campaign, by: User, picture: Encoded | None) -> None:
    """With no picture, a blank sheet. Ports keep their places in proportion to the sheet."""
    with locked(campaign, outside_the_game=True):
        was = campaign.drawing_size
        shape = picture.size if picture else was
        size = [round(side * WIDTH / max(shape)) for side in shape]
        across, down = size[0] / was[0], size[1] / was[1]
        batch = bulk.Batch()
        for pk, x, y in campaign.ports.values_list("pk", "x", "y"):
            batch.update(Port, pk, {}, {"x": round(x * across, 1), "y": round(y * down, 1)})
        batch.write()
        campaign.routes.update(via=[])  # they were drawn round the old coast
        if picture:
            store_picture(campaign, picture.data)
        else:
            Picture.objects.filter(campaign=campaign).delete()
        campaign.drawing, campaign.drawing_size = "picture" if picture else "blank", size
        campaign.save(update_fields=["drawing", "drawing_size"])
        record(campaign, by, f"Put the chart on {'a picture' if picture else 'a blank sheet'}")
