"""The product's settings, kept away from a real data folder and a real mail server."""

import atexit
import os
import shutil
import tempfile

os.environ["ARGOSY_DATA"] = tempfile.mkdtemp(prefix="argosy-tests-")
atexit.register(shutil.rmtree, os.environ["ARGOSY_DATA"], ignore_errors=True)
for name in "ARGOSY_URL", "ARGOSY_HOSTS", "ARGOSY_DEBUG", "EMAIL_URL":
    os.environ.pop(name, None)

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATA_FOLDER, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, because threads do not meet the same locks in a database that is in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file
