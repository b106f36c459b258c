"""One set of settings, fit for production. docs/hosting.md lists the variables that they read."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from jinja2 import ChainableUndefined

from campaign.site import environment
from campaign.site.environment import env

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = env.bool("ARGOSY_DEBUG", False)

PUBLIC_URL = environment.public_url()
_address = urlsplit(PUBLIC_URL)
_hostname = f"[{_address.hostname}]" if ":" in str(_address.hostname) else _address.hostname
ALLOWED_HOSTS = [
    _hostname,
    "localhost",
    "127.0.0.1",
    "[::1]",
    *env.list("ARGOSY_HOSTS", default=[]),
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if _address.scheme == "https":
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

INSTALLED_APPS = [
    "campaign",
    "ships",
    "trade",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.middleware.no_store",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.seeing.seeing_as",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "campaign.site.urls"
WSGI_APPLICATION = "campaign.site.wsgi.application"

# A wheel carries templates/ and static/ beside this file; a checkout has them at its top.
_here = Path(__file__).parent
_assets = _here if (_here / "templates").is_dir() else _here.parent.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "campaign.templating.environment",
            "undefined": ChainableUndefined,
            "context_processors": [
                "campaign.templating.of_the_request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {  # for allauth's own pages and letters
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    },
]
FORM_RENDERER = "campaign.forms.rendering.Renderer"

DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000  # an import has a box to tick for each place

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {  # holds allauth's rate limits, which every process must share
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "argosy_cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # The API's rate limit. In the database, it would make every read wait for a tick.
    "api": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

USE_I18N = False
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # players come back between game nights
ACCOUNT_ADAPTER = "campaign.signin.AccountAdapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Argosy: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"  # the game is whole without a mail server
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_DISPLAY = str
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

_mail = environment.mail_server()
globals().update(_mail)
MAIL_IS_ON = bool(_mail)
MAIL_GRACE = environment.mail_grace()
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"Argosy <argosy@{_hostname}>"
EMAIL_TIMEOUT = 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "campaign.site.logs.WithoutLinks",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "campaign": {"level": "INFO"},
        "trade": {"level": "INFO"},
        "waitress.queue": {"level": "ERROR"},
    },
}
