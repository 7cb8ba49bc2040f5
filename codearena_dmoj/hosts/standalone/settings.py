"""Django's settings for a standalone arena. Loading them writes nothing."""

import os
from typing import Any

import dj_database_url
from django.utils.functional import lazy

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.hosts.standalone.exposure import public_url
from codearena_dmoj.hosts.standalone.home import HOME, saved_settings, secret_key

CODEARENA = saved_settings()

SECRET_KEY = lazy(secret_key, str)()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
TIME_ZONE = "UTC"
USE_I18N = False
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 << 20
# It holds the API's request counts, two entries a caller.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "codearena_dmoj"]
WEB_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
INSTALLED_APPS += WEB_APPS
MIDDLEWARE = [
    "codearena_dmoj.hosts.standalone.middleware.probes_first",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.common.CommonMiddleware",
    "codearena_dmoj.hosts.standalone.middleware.api_next",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "codearena_dmoj.hosts.standalone.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # straight from the packages, so there is no `collectstatic` to run
# Browsers share cookies between the ports of a host, where another Django project may run.
SESSION_COOKIE_NAME = "codearena_session"
CSRF_COOKIE_NAME = "codearena_csrf"
CSRF_FAILURE_VIEW = "codearena_dmoj.pages.error_pages.csrf_failure"
LOGIN_URL = "sign-in"
LOGOUT_REDIRECT_URL = "codearena:ranking"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]

if _public := public_url():
    ALLOWED_HOSTS.append(_public.host)
    CSRF_TRUSTED_ORIGINS = [str(_public)]
    if _public.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = _public.address
        # Under the year that the browsers' preload list asks for, so nobody can put the host on it.
        SECURE_HSTS_SECONDS = 30 * 24 * 3600
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_database: Any = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "arena.sqlite3"}
if _url := os.environ.get("CODEARENA_DATABASE_URL"):
    try:
        _database = dj_database_url.parse(_url)
    except (KeyError, ValueError):  # the cause might quote a password
        raise BadSetUp("CODEARENA_DATABASE_URL must be like postgres://user@host/name.") from None
if _database["ENGINE"].endswith("sqlite3"):
    # A transaction takes the write lock as it starts, so writers queue where they would else fail.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-48000;"
        "PRAGMA soft_heap_limit=300000000",  # for the caches of all threads together
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
    # Any stranger can cause this one, and the reply says how to mend it.
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
