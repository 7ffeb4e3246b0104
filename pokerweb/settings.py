"""Every setting has a default that works. docs/running.md lists those that the environment sets."""

import os
from pathlib import Path

import environ
import loky
import platformdirs
from csp.constants import NONE, SELF

from pokerweb.data_folder import writing_to
from pokerweb.files import fingerprint, secret_key, shipped_folder
from pokerweb.machine import memory_bytes

env = environ.Env()

DATA_DIR = Path(env.str("POKERWEB_DATA_DIR", "") or platformdirs.user_data_dir("pokerweb", False))
DATA_DIR = DATA_DIR.expanduser().resolve()
SECRET_KEY_FILE, LOCK_FILE = DATA_DIR / "secret_key", DATA_DIR / "server.lock"
with writing_to(DATA_DIR):
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = os.environ.get("POKERWEB_SECRET_KEY") or secret_key(SECRET_KEY_FILE)

DEBUG = env.bool("POKERWEB_DEBUG", False)
_hosts = os.environ.get("POKERWEB_ALLOWED_HOSTS", ".localhost, 127.0.0.1, [::1]")
ALLOWED_HOSTS = _hosts.replace(",", " ").split()

HTTPS = env.bool("POKERWEB_HTTPS", False)
PROXIES = env.int("POKERWEB_PROXIES", int(HTTPS))
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = env.int("POKERWEB_HSTS_SECONDS", 30 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.bool(
        "POKERWEB_HSTS_SUBDOMAINS", True
    )
REQUESTS_PER_MINUTE = env.int("POKERWEB_REQUESTS_PER_MINUTE", 1800)

INSTALLED_APPS = [
    "apps.web",
    "apps.ui",
    "apps.players",
    "apps.jobs",
    "apps.equity",
    "apps.icm",
    "apps.preflop",
    "apps.pushfold",
    "apps.postflop",
    "apps.reports",
    "apps.trainer",
    "apps.hands",
    "apps.review",
    "apps.stats",
    "apps.saved",
    "apps.lessons",
    "apps.home",
    "apps.operations",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "apps.operations.middleware.DatabaseMiddleware",
    "apps.operations.middleware.health_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "apps.web.limits.size_limit_middleware",
    "apps.players.rate_limit.rate_limit_middleware",
    "apps.players.request_slots.turns_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "apps.players.visitors.visitor_middleware",
]
ROOT_URLCONF = "pokerweb.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [shipped_folder("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "apps.reports.templatetags.reports",
                "apps.web.templatetags.figures",
                "apps.ui.templatetags.inputs",
                "apps.web.templatetags.navigation",
                "apps.ui.templatetags.pictures",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FIXTURE_DIRS = [shipped_folder("fixtures")]
AUTHENTICATION_BACKENDS = ["apps.players.backends.ThrottledBackend"]
LOGIN_URL, LOGIN_REDIRECT_URL = "sign-in", "progress"
SESSION_COOKIE_AGE = 90 * 24 * 3600
CSRF_FAILURE_VIEW = "apps.players.views.form_expired"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
USE_I18N = False
TIME_ZONE = "UTC"

STATICFILES_DIRS = [shipped_folder("static")]
# The address changes with the files, so browsers may keep them for good, with no build step.
# The admin's files and htmx come from packages.
STATIC_URL = f"/static/{fingerprint(shipped_folder('static'), 'django', 'django-htmx')}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# A link can hold a whole range. Sent as a referrer, it would double the size of every request.
SECURE_REFERRER_POLICY = "strict-origin"
# A dozen fields of 64 KB, every byte percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 500
# On disk each file would stay open, and macOS allows a process 256. This fits 50 MB of hands.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = 54 * 1024 * 1024

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if env.str("DATABASE_URL", ""):
    DATABASES = {
        "default": {**env.db("DATABASE_URL"), "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
    }
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "db.sqlite3"}
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Without both WAL and IMMEDIATE, threads that write fail at once instead of taking turns.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 2)
if DATABASES["default"]["ENGINE"].endswith("postgresql"):
    DATABASES["default"]["ENGINE"] = "apps.operations.postgresql"

REDIS_URL = env.str("REDIS_URL", "")
REDIS_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100},
    }
}

CORES = loky.cpu_count()  # within a container's limits
JOB_THREADS = env.int("POKERWEB_JOB_THREADS", max(2, CORES - 1))
JOB_SECONDS = env.int("POKERWEB_JOB_SECONDS", 1800)
JOB_MEMORY_MB = env.int("POKERWEB_JOB_MEMORY_MB", memory_bytes() // 2**21)
JOBS_PER_VISITOR = env.int("POKERWEB_JOBS_PER_VISITOR", 3)
JOB_QUEUE = env.int("POKERWEB_JOB_QUEUE", 40)
# A browser lets a hidden tab poll only once a minute.
JOB_UNWATCHED_SECONDS = env.int("POKERWEB_JOB_UNWATCHED_SECONDS", 150)
JOB_SILENCE_SECONDS = env.int("POKERWEB_JOB_SILENCE_SECONDS", 15)
JOB_KEPT_HOURS = env.int("POKERWEB_JOB_KEPT_HOURS", 48)

HISTORY_MB = env.float("POKERWEB_HISTORY_MB", 50)
SAVED_MB = env.float("POKERWEB_SAVED_MB", 100)
# A site that answers to other machines may be public, so each player gets less of its disk.
_is_open = "POKERWEB_ALLOWED_HOSTS" in os.environ
HANDS_PER_VISITOR = env.int("POKERWEB_HANDS_PER_VISITOR", 50_000 if _is_open else 5_000_000)

CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A worker takes a job only when it has a free process for it.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_DISABLE_PREFETCH = True
# Celery would connect afresh for each message, though most find no room and are only passed on.
CELERY_DB_REUSE_MAX = 1000
CELERY_WORKER_CONCURRENCY = JOB_THREADS + 1
# Where processes are spawned, as on macOS, each must import the engine for itself.
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused input is the visitor's business, and a short queue of requests is normal.
    "loggers": {
        "django.request": {"level": "ERROR"},
        "django.security.RequestDataTooBig": {"level": "CRITICAL"},
        "django.security.TooManyFilesSent": {"level": "CRITICAL"},
        "django.security.TooManyFieldsSent": {"level": "CRITICAL"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
        "bs4.dammit": {"level": "ERROR"},
    },
}
