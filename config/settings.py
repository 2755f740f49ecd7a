"""Settings for every way of running. docs/running.md lists the environment variables."""

import ssl
from pathlib import Path
from typing import Any

from django.utils.functional import lazy

from config import environment as env
from core.datadir import default_data_dir, stored_secret_key

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.string("GUANDAN_DATA_DIR") or default_data_dir(BASE_DIR)).expanduser().resolve()

# Lazy, so that commands which only read a file leave no data folder behind.
SECRET_KEY = env.string("GUANDAN_SECRET_KEY") or lazy(stored_secret_key, str)(DATA_DIR)
DEBUG = env.boolean("GUANDAN_DEBUG")
# Any by default, since a laptop's address changes from hall to hall. Health checks come by loopback.
ALLOWED_HOSTS = [*(env.string_list("GUANDAN_ALLOWED_HOSTS") or ["*"]), "127.0.0.1", "localhost"]
PUBLIC_URL = env.site_url("GUANDAN_PUBLIC_URL")
# The address on the hall's network, if any. `serve` makes it lazy, since a laptop may change network.
LAN_URL = ""
# Set by `serve` when its check of the database finds damage.
DATABASE_IS_DAMAGED = False
METRICS_TOKEN = env.string("GUANDAN_METRICS_TOKEN")
BACKUPS_KEPT = env.integer("GUANDAN_BACKUPS_KEPT", 10)
MAX_REQUEST_BYTES = 32 * 1024 * 1024

CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP browsers ignore this header, and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "config",
    "config.owner",
    "core",
    "accounts",
    "games",
    "games.casual",
    "games.remote",
    "games.replay",
    "games.table",
    "tournaments",
    "tournaments.api",
    "tournaments.archive",
    "tournaments.clubs",
    "tournaments.console",
    "tournaments.duplicate",
    "tournaments.ladder",
    "tournaments.members",
    "tournaments.public",
    "tournaments.referee",
    "tournaments.rosters",
    "tournaments.scorekeeping",
    "tournaments.screen",
    "tournaments.series",
    "tournaments.ui",
    "tournaments.wall",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "tournaments.api.middleware.errors_as_json",
    "config.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.middleware.refuse_unusable_requests",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.sign_in_on_the_whole_page",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
FORM_RENDERER = "core.forms.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
# In seconds. PostgreSQL's limits all follow from it: see core.postgresql.
DATABASE_TIMEOUT = env.integer("GUANDAN_DATABASE_TIMEOUT", 10, least=1)
if postgresql := env.postgresql("DATABASE_URL", DATABASE_TIMEOUT):
    DATABASES = {"default": postgresql}
else:
    DATABASES = {
        "default": {
            "ENGINE": "core.sqlite",
            "NAME": DATA_DIR / "guandan.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that later writes fails at once instead of waiting its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": (
                    "PRAGMA journal_mode=WAL;"
                    # Or INSERT OR REPLACE would slip past the append-only triggers.
                    "PRAGMA recursive_triggers=ON;"
                    # Whatever the build's defaults, each commit is synced, on a Mac past the drive's cache.
                    "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON"
                ),
            },
        }
    }
    # Otherwise each sweep would reopen the database and read its whole schema.
    CELERY_DB_REUSE_MAX = 1000

REDIS_URL = env.redis_url("REDIS_URL")
REDIS_PREFIX = env.string("GUANDAN_REDIS_PREFIX", "guandan")
CHANNEL_LAYERS: dict[str, dict[str, Any]]
_shared_cache: dict[str, Any]
if REDIS_URL:
    _redis_limits = {"socket_timeout": 3, "socket_connect_timeout": 3, "socket_keepalive": True}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "core.realtime.redis_layer.RedisLayer",
            "CONFIG": {
                "url": REDIS_URL,
                "prefix": REDIS_PREFIX,
                "time_limit": _redis_limits["socket_timeout"],
            },
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": f"{REDIS_PREFIX}:", **_redis_limits}
    if REDIS_URL.startswith("rediss://"):
        # Celery would accept any certificate, where the channel layer checks it.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    _shared_cache = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": REDIS_PREFIX,
        "OPTIONS": _redis_limits,
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "core.realtime.layer.ThreadSafeMemoryLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "config.server.memory_broker:Transport"
    _shared_cache = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "shared",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }

# Deadlines have a queue of their own, so that a draw or a backup never delays a timeout.
CELERY_TASK_DEFAULT_QUEUE = "jobs"
CELERY_TASK_ROUTES = {
    "games.sweep": {"queue": "clock"},
    # These two can take seconds, for which no round should wait.
    "config.back_up": {"queue": "backups"},
    "tournaments.warm": {"queue": "backups"},
}
CELERY_TASK_IGNORE_RESULT = True
# Unlimited prefetch lets a restarted worker discard its backlog of expired sweeps at once.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "config.scheduler:SteadyScheduler"
CELERY_TASK_ANNOTATIONS = "config.timekeeping.BeforeEveryTask"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "games.sweep", "schedule": 0.25, "options": {"expires": 2}},
    "heartbeat": {"task": "games.sweep", "schedule": 1.0, "options": {"expires": 2}},
    # Also while idle, so that /readyz knows whether a worker is there.
    "pulse": {"task": "games.sweep", "schedule": 2.0, "options": {"expires": 2}},
    "tick": {"task": "tournaments.tick", "schedule": 1.0, "options": {"expires": 5}},
    "calls": {"task": "referee.restart_clocks", "schedule": 2.0, "options": {"expires": 5}},
    "warm": {"task": "tournaments.warm", "schedule": 30.0, "options": {"expires": 30}},
    "back up": {"task": "config.back_up", "schedule": 20.0, "options": {"expires": 20}},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "accounts.sessions.PersonalLinkBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
# Where a personal link or code leads.
PLAYER_REDIRECT_URL = "screen:screen"
# A replay or a score sheet opens in a frame over a player's screen. Other sites still cannot frame a page.
X_FRAME_OPTIONS = "SAMEORIGIN"
SILENCED_SYSTEM_CHECKS = ["security.W019"]
LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
AXES_HANDLER = "accounts.lockouts.LockoutHandler"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
# A whole hall shares one address: one guesser must not lock everybody out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "tournaments" / "exports" / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = env.time_zone("GUANDAN_TIME_ZONE", "Asia/Shanghai")

STATIC_URL = "/static/"
# Serving straight from the apps leaves a volunteer no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "core.uploads.DurableStorage"},
    "staticfiles": {"BACKEND": "core.assets.VersionedStorage"},
}
MEDIA_ROOT = DATA_DIR / "uploads"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # What all the processes see, and nothing that has to be kept.
    "shared": _shared_cache,
    "stored": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "cache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}

CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
# Other sites' pages only read: a token does not belong in a browser.
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]
CORS_ALLOW_HEADERS = ["accept", "accept-language", "cache-control", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.api.authentication.BearerToken"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tournaments.api.parsing.OneRenderer",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.parsing.StorableJSONParser"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["tournaments.api.throttling.CountingThrottle"],
    # 500 phones behind one address that each ask every two seconds make 15,000 a minute.
    "DEFAULT_THROTTLE_RATES": {
        "address": f"{env.integer('GUANDAN_API_ADDRESS_RATE', 20_000)}/minute",
        "token": f"{env.integer('GUANDAN_API_TOKEN_RATE', 3000)}/minute",
    },
    "EXCEPTION_HANDLER": "tournaments.api.errors.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Guandan tournaments",
    "DESCRIPTION": (
        "Anyone may read public and unlisted tournaments. Writing takes a token, which an organiser makes on "
        "the club's API page. Every GET has an `ETag`, and answers `If-None-Match` with 304. "
        "The socket `/ws/v1/tournaments/{slug}/standings/` pushes the standings whenever they change."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,
    # Choices stay with their fields: many fields share a name, such as `status`, and not their values.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "config.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Warnings of 404s would write mistyped personal links into the log.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
