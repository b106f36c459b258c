"""The GM's picture of his map."""

from io import BytesIO
from typing import NamedTuple

from campaign.readers.files import FileError

MOST_BYTES, MOST_PIXELS = 20 * 2**20, 50_000_000
LONGEST_SIDE = 3_000  # as it is kept
MOST_OBLONG = 8
FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]


class Encoded(NamedTuple):
    data: bytes
    size: tuple[int, int]


def read_picture(data: bytes) -> Encoded:
    """Encoded afresh as WebP, so that nothing of the file is kept but its pixels."""
    from PIL import Image, ImageOps

    too_large = FileError(f"The picture has more than {MOST_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            if max(opened.size) > MOST_OBLONG * min(opened.size):
                raise FileError(f"One side of the picture is over {MOST_OBLONG} times the other.")
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            opened.thumbnail((2 * LONGEST_SIDE,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
            picture = (ImageOps.exif_transpose(opened) or opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except FileError:
        raise
    except (OSError, SyntaxError, ValueError) as error:
        raise FileError("The file is no whole picture in PNG, JPEG, WebP or GIF.") from error
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()
    picture.save(encoded := BytesIO(), "WEBP", quality=80, method=2)
    return Encoded(encoded.getvalue(), picture.size)
