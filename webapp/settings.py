"""Settings for every deployment, driven by the environment. docs/server.md lists the variables."""

import os
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

import dj_database_url
import tzlocal

from analysis.corpus import limits
from webapp.files import datafolder

PACKAGE_DIR = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = datafolder.prepare()

DEBUG = os.environ.get("TOPWORDS_DEBUG") == "1"
SECRET_KEY = os.environ.get("TOPWORDS_SECRET_KEY") or datafolder.secret_key(DATA_DIR)
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_HOSTS = os.environ.get("TOPWORDS_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = [*PUBLIC_HOSTS, *LOOPBACK_HOSTS]

# The web server believes this address about who is asking, and whether by HTTPS.
TLS_PROXY = os.environ.get("TOPWORDS_PROXY", "")
if TLS_PROXY:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

PROJECT_APPS = sorted(f"webapp.{path.parent.name}" for path in PACKAGE_DIR.glob("*/apps.py"))
INSTALLED_APPS = [
    *PROJECT_APPS,
    "whitenoise.runserver_nostatic",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "webapp.pages.security.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapp.server.middleware.log_requests",
    "django.middleware.locale.LocaleMiddleware",
    "webapp.server.middleware.StorageFailures",
    "webapp.accounts.submissions.IdempotentSubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "webapp.sharing.visiting.Visits",
    "webapp.accounts.middleware.Gate",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "webapp.runs.middleware.DamagedDataMiddleware",
]
ROOT_URLCONF = "webapp.urls"
WSGI_APPLICATION = "webapp.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}", "OPTIONS": options}
    for name, options in [
        ("MinimumLengthValidator", {"min_length": 10}),
        ("CommonPasswordValidator", {}),
        ("UserAttributeSimilarityValidator", {}),
    ]
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["webapp.pages.templatetags", "webapp.accounts.templatetags"],
        },
    }
]

if database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {
        "default": dj_database_url.parse(database_url, conn_max_age=600, conn_health_checks=True)
    }
    if database_url.startswith("postgres"):
        # The rules of access nest many small queries, which PostgreSQL would stop to compile.
        options = {"connect_timeout": 5, "options": "-c jit=off"}
        DATABASES["default"]["OPTIONS"] = options | DATABASES["default"].get("OPTIONS", {})
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(DATA_DIR / "topwords.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "timeout": 20,
                # A transaction that reads before it writes would otherwise fail, not wait.
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }
BROKER_FILE = str(DATA_DIR / "broker.sqlite3")
BROKER_URL = os.environ.get("REDIS_URL") or f"sqla+sqlite:///{quote(BROKER_FILE)}"

# Browsers share cookies between all the ports of localhost, so ours carry our name.
SESSION_COOKIE_NAME = "topwords_session"
CSRF_COOKIE_NAME = "topwords_csrf"
LANGUAGE_COOKIE_NAME = "topwords_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

MAX_UPLOAD_BYTES = limits.MAX_UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = limits.MAX_FILES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 2**20  # Pasted text.
FILE_UPLOAD_TEMP_DIR = DATA_DIR / datafolder.SCRATCH

LANGUAGE_CODE = "en"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "webapp.locale"
# A browser that asks for plain "zh" gets the first of the two.
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文")]
TIME_ZONE = os.environ.get("TOPWORDS_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC"

STATIC_URL = "static/"
# plotly's wheel holds plotly.min.js, so that pages need no copy of it and no other host.
PLOTLY_DIR = str(distribution("plotly").locate_file("plotly/package_data"))
# Likewise Swagger UI. As an installed app, django-ninja would be imported by every process.
NINJA_DIR = str(distribution("django-ninja").locate_file("ninja/static/ninja"))
STATICFILES_DIRS = [BASE_DIR / "static", ("plotly", PLOTLY_DIR), ("ninja", NINJA_DIR)]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "webapp": {"level": os.environ.get("TOPWORDS_LOG_LEVEL", "WARNING").upper()},
        "django": {"handlers": []},
        "waitress.queue": {"level": "ERROR"},
    },
}
