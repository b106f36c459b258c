from django.urls.converters import IntConverter

from campaign.ids import BITS


class IdConverter(IntConverter):
    """A number too large to be an id is a page that does not exist."""

    def to_python(self, value: str) -> int:
        if int(value).bit_length() > BITS:
            raise ValueError(value)
        return int(value)
