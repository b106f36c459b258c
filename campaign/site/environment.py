"""What the host tells Argosy, and what it keeps in its data folder."""

import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()


def data_folder() -> Path:
    given = env.str("ARGOSY_DATA", "")
    folder = Path(given or user_data_path("argosy", appauthor=False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if given := env.str("ARGOSY_SECRET_KEY", ""):
        return str(given)
    file = folder / "secret-key"
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)
    if not file.read_text():
        file.write_text(secrets.token_urlsafe(50))
    return file.read_text()


def public_url() -> str:
    url: str = env.str("ARGOSY_URL", "").rstrip("/") or "http://127.0.0.1:8000"
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path:
        raise ImproperlyConfigured(
            f"ARGOSY_URL must be an address with no path, like https://argosy.example.org: {url}"
        )
    return url


def database(folder: Path) -> dict[str, object]:
    config: dict[str, object] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "argosy.sqlite3",
    }
    if url := env.str("DATABASE_URL", ""):
        config = env.db_url_config(url)
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        # With stock settings, a tick that meets another writer fails with "database is locked".
        config["OPTIONS"] = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA cache_size=-16000",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    elif config.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://")
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def mail_server() -> dict[str, object]:
    """Django's EMAIL_ settings, or nothing if mail is off."""
    url = env.str("EMAIL_URL", "")
    if not url:
        return {}
    if urlsplit(url).scheme not in ("smtp", "smtp+tls", "smtps", "smtp+ssl"):
        raise ImproperlyConfigured("EMAIL_URL must begin with smtp://, smtp+tls:// or smtp+ssl://")
    return dict(env.email_url_config(url))
