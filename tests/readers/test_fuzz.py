"""Every parser either reads what it is given, or refuses it in words."""

import gzip
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.forms.campaign import AddressesForm
from campaign.forms.fields import ZoneField
from campaign.numbers import read_fraction, read_whole
from campaign.site.cli import main
from campaign.site.stored import copies
from campaign.site.stored.schema import StoredError
from tests.factories import UserFactory
from tests.play import CASES, rolled_back
from tests.readers.files import OURS
from trade.forms.turns import ClockField

TRIES = 25
TESTS = Path(__file__).parent.parent
PIECES = [
    *"0123456789 ,.:-−+k%@/h²٣\0\n",
    "Thaw",
    "pm",
    "412",
    "9" * 30,
    "rd",
    "June",
    "AUC",
    "UTC",
]
TYPED = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12)
SPLINTERS = [
    b"-1",
    b"0",
    b"1e999",
    b"9" * 25,
    b"null",
    b"[]",
    b"{}",
    b'""',
    b"true",
    b"0.5",
    b"nan",
]


def spoilt(data, random):
    """With a figure changed, or a piece lost or doubled."""
    figures = [each.span() for each in re.finditer(rb'-?\d+(\.\d+)?|"[^"\n]{0,20}"', data)]
    start, end = random.choice(figures)
    later = min(len(data), end + random.randrange(60))
    return random.choice(
        [data[:start] + random.choice(SPLINTERS) + data[end:]] * 4
        + [data[:start] + data[later:], data[:later] + data[start:]]
    )


@settings(max_examples=400)
@given(TYPED)
def test_what_is_typed(text):
    with suppress(ValueError):
        assert read_whole(f"{read_whole(text):,}") == read_whole(text)
    with suppress(ValueError):
        assert read_fraction(text).is_finite()
    for field in ClockField(), ZoneField():
        with suppress(ValidationError):
            assert field.clean(str(field.prepare_value(field.clean(text)))) == field.clean(text)
    form = AddressesForm({"addresses": text})
    assert form.errors or form.cleaned_data["addresses"]


@pytest.mark.parametrize("file", [*CASES, *sorted(OURS.iterdir())], ids=lambda file: file.name)
def test_a_spoilt_file_is_read_or_refused(file, tmp_path, capsys):
    random, copy = Random(file.name), tmp_path / file.name
    for _ in range(TRIES):
        copy.write_bytes(spoilt(file.read_bytes(), random))
        code = main(["rehearse" if file in CASES else "inspect", str(copy), "--json"])
        printed = capsys.readouterr()
        assert printed.out if code == 0 else printed.err or printed.out


@pytest.mark.parametrize(
    "file", sorted(TESTS.glob("stored/*-campaign")), ids=lambda file: file.stem
)
def test_a_spoilt_campaign_is_loaded_or_refused(db, file):
    random, user, refusals = Random(file.name), UserFactory(), 0
    for _ in range(TRIES):
        data = gzip.compress(spoilt(gzip.decompress(file.read_bytes()), random), 1)
        try:
            with rolled_back():
                copies.load(BytesIO(data), user, as_practice=True)
        except StoredError:
            refusals += 1
    assert 0 < refusals < TRIES
