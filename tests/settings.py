"""The product's settings, kept away from a real data folder and a real mail server."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Mapping
from types import NoneType

from jinja2 import ChainableUndefined
from jinja2.utils import missing

os.environ["ARGOSY_DATA"] = tempfile.mkdtemp(prefix="argosy-tests-")
atexit.register(shutil.rmtree, os.environ["ARGOSY_DATA"], ignore_errors=True)
for name in "ARGOSY_URL", "ARGOSY_HOSTS", "ARGOSY_DEBUG", "EMAIL_URL":
    os.environ.pop(name, None)

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATA_FOLDER, DATABASES, TEMPLATES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, because threads do not meet the same locks in a database that is in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file


class Mistyped(ChainableUndefined):
    """A template may ask whether a name or a key is there. It may not ask for a missing attribute,
    or print or loop over a missing name.
    """

    def __init__(self, hint=None, obj=missing, name=None, **more):
        assert obj is missing or isinstance(obj, NoneType | Mapping | list), f"{obj!r}.{name}"
        super().__init__(hint, obj, name, **more)

    def _check(self):
        assert self._undefined_obj is not missing or self._undefined_hint, self._undefined_name

    def __str__(self):
        self._check()
        return ""

    def __iter__(self):
        self._check()
        return iter(())


TEMPLATES[0]["OPTIONS"]["undefined"] = Mistyped
