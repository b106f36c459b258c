"""What the host tells Argosy, and what it keeps in its data folder."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()
_SQLITE, _POSTGRES = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_ENCODED = ", with # / ? in the password written as %23 %2F %3F"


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


@contextmanager
def _must(name: str, rule: str) -> Iterator[None]:
    """The value is not repeated, since it may hold a password."""
    try:
        yield
    except ValueError:
        raise ImproperlyConfigured(f"{name} must {rule}") from None


def _check_address(url: str, *schemes: str) -> None:
    parts = urlsplit(url)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError
    if parts.path.strip("/") or parts.fragment or "@" in parts.query:
        raise ValueError


def public_url() -> str:
    url: str = env.str("ARGOSY_URL", "").rstrip("/") or "http://127.0.0.1:8000"
    with _must("ARGOSY_URL", "be an address with no path, like https://argosy.example.org"):
        _check_address(url, "http", "https")
    return url


def mail_grace() -> int:
    with _must("ARGOSY_MAIL_GRACE", "be a whole number of seconds"):
        return int(env.str("ARGOSY_MAIL_GRACE", "") or 20)


def database(folder: Path) -> dict[str, object]:
    config: dict[str, object] = {
        "ENGINE": _SQLITE,
        "NAME": folder / "argosy.sqlite3",
    }
    if url := env.str("DATABASE_URL", ""):
        with _must("DATABASE_URL", f"be like postgres://user:password@host/name{_ENCODED}"):
            if env.DB_SCHEMES.get(urlsplit(url).scheme) not in (_SQLITE, _POSTGRES):
                raise ValueError
            config = env.db_url_config(url)
            if config["ENGINE"] == _POSTGRES and "@" in str(config["NAME"]):
                raise ValueError
    if config["ENGINE"] == _SQLITE:
        # With stock settings, a tick that meets another writer fails with "database is locked".
        config["OPTIONS"] = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA cache_size=-16000",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def mail_server() -> dict[str, object]:
    """Django's EMAIL_ settings, or nothing if mail is off."""
    url = env.str("EMAIL_URL", "")
    if not url:
        return {}
    like = "smtp+tls://user:password@host:587, smtp+ssl://… or smtp://…"
    with _must("EMAIL_URL", f"be like {like}{_ENCODED}"):
        _check_address(url, "smtp", "smtp+tls", "smtps", "smtp+ssl")
        return dict(env.email_url_config(url))
