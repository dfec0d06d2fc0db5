"""The one settings module. What an operator can change is listed in docs/running.md."""

import hashlib
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django

from . import environment as env
from .files import keep_database_private

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = env.data_dir()
BALOOT_URL = env.origin("BALOOT_URL")
BALOOT_PACE = env.number("BALOOT_PACE", 1, most=100)
BALOOT_STUN = env.ice_servers("BALOOT_STUN", "stun", "stuns")
BALOOT_TURN = env.ice_servers("BALOOT_TURN", "turn", "turns")
BALOOT_TURN_SECRET = env.needed("BALOOT_TURN_SECRET", by="BALOOT_TURN") if BALOOT_TURN else ""
BALOOT_MAX_TABLES = env.number("BALOOT_MAX_TABLES", 1_000_000, most=1_000_000)  # so the load decides
BALOOT_DEV = env.choice("BALOOT_DEV", "0", ("0", "1")) == "1"
BALOOT_METRICS_TOKEN = env.text("BALOOT_METRICS_TOKEN")
BALOOT_NIGHTLY_CUP = env.time_of_day("BALOOT_NIGHTLY_CUP")
BALOOT_CONTACT = env.text("BALOOT_CONTACT")
BALOOT_PUSH_SERVICE = env.origin("BALOOT_PUSH_SERVICE")

DEBUG = False
SECRET_KEY = env.secret_key(DATA_DIR)
ROOT_URLCONF = "baloot_site.urls"
ASGI_APPLICATION = "baloot_site.asgi.application"

INSTALLED_APPS = [
    "accounts",
    "games",
    "games.home",
    "games.play",
    "games.people",
    "games.presence",
    "games.friends",
    "games.lobby",
    "games.groups",
    "games.cups",
    "games.scorekeeper",
    "games.daily",
    "games.puzzles",
    "games.lesson",
    "games.review",
    "games.stats",
    "games.chat",
    "games.voice",
    "games.hints",
    "games.guide",
    "games.fair",
    "games.push",
    "games.pictures",
    "games.about",
    "moderation",
    "baloot_site",
    "daphne",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.google",
    "moderation.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "baloot_site.static_files.static_files",
    "baloot_site.metrics.metrics",
    "baloot_site.security.content_security_policy",
    "baloot_site.taking_turns.in_line_when_full",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "baloot_site.pasted_links.PastedLinkMiddleware",
    "baloot_site.repeats.once",
    "accounts.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.about.public.PublicPagesMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "moderation.gate.BanMiddleware",
    "baloot_site.turning_away.TurningAwayMiddleware",
]

_loaders = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": _loaders if BALOOT_DEV else [("django.template.loaders.cached.Loader", _loaders)],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "games.screen.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.guests.player_context",
                "accounts.in_app.in_app_context",
                "accounts.mail.mail_context",
                "moderation.context.announcements",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates" / "jinja2"],
        "APP_DIRS": True,
        "OPTIONS": {"environment": "games.screen.jinja.Environment", "auto_reload": BALOOT_DEV},
    },
]

# Addresses. Without BALOOT_URL the site answers to any name, as phones on a home network need.

ALLOWED_HOSTS = ["*"]
if BALOOT_URL:
    ALLOWED_HOSTS = [urlsplit(BALOOT_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [BALOOT_URL]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # a lie here misleads only its teller
_https = BALOOT_URL.startswith("https:")  # which takes a proxy: daphne itself serves plain HTTP
BALOOT_PROXY = env.networks("BALOOT_PROXY", "127.0.0.1 ::1" if _https else "")
if _https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]  # a container asks itself
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # the host's other sites are not ours to bind
CSRF_FAILURE_VIEW = "baloot_site.turning_away.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 0  # that size does not count files, and no form takes one

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(env.text("DATABASE_URL"))
    if env.url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "baloot.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    keep_database_private(Path(DATABASES["default"]["NAME"]))
    # Without all three of WAL, IMMEDIATE and a timeout, concurrent writes fail as "locked".
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
        "PRAGMA secure_delete=ON",  # or a deleted account could still be read in the file
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    # Every page is served in a thread of its own, which would otherwise open a connection of its own.
    _pool = {"min_size": 2, "max_size": 20, "timeout": 10}
    DATABASES["default"]["OPTIONS"] = {"pool": _pool, "connect_timeout": 5} | DATABASES["default"].get(
        "OPTIONS", {}
    )
    DATABASES["default"]["ENGINE"] = "baloot_site.overrides.postgresql"

CHANNEL_LAYERS: dict[str, Any] = {
    # Rooms leave their groups themselves, and may stay open for longer than Channels' one day.
    "default": {
        "BACKEND": "baloot_site.overrides.channel_layer.MemoryLayer",
        "CONFIG": {"group_expiry": 10**9},
    }
}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    "pictures": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "pictures"},
}
REDIS_URL = env.text("REDIS_URL")
if _redis := env.url("REDIS_URL", "redis", "rediss", "unix"):
    # The pub/sub layer: channels-redis's core layer times out when idle and drops messages under load.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Pub/sub takes no notice of Redis's database numbers, so two sites on one Redis would cross.
        "CONFIG": {"hosts": [REDIS_URL], "prefix": f"baloot{_redis.path.strip('/') or 0}:"},
    }
    CACHES["default"] = {
        "BACKEND": "baloot_site.caches.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

# The static files' address changes with them and the templates, so browsers may keep them for good.

STATICFILES_DIRS = [ASSETS / "static"]
_ours = [ASSETS, *(PACKAGE.parent.joinpath(*app.split(".")) for app in INSTALLED_APPS)]
_folders = [app / part for app in _ours for part in ("static", "templates")]
_files = sorted({path for folder in _folders for path in folder.rglob("*") if path.is_file()})
_digest = hashlib.sha256(django.__version__.encode() + b"".join(path.read_bytes() for path in _files))
BALOOT_RELEASE = _digest.hexdigest()[:8]
STATIC_URL = f"/static/{BALOOT_RELEASE}/"

# People

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "accounts.backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600  # a guest is only as lasting as the session

# Accounts. docs/accounts.md gives the reasons.

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.allauth_forms.SignupForm",
    "login": "accounts.allauth_forms.LoginForm",
    "reset_password": "accounts.allauth_forms.ResetPasswordForm",
    "add_email": "accounts.allauth_forms.AddEmailForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"  # a sign-up never says that an email is taken
ACCOUNT_CHANGE_EMAIL = ACCOUNT_LOGIN_ON_PASSWORD_RESET = ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_RATE_LIMITS = {  # beside allauth's own, these bound the mail that one person can cause
    "confirm_email": "2/m/key,10/d/key",
    "manage_email": "10/m/user,30/d/user",
    "reset_password": "20/m/ip,5/m/key,20/d/key",
}

SOCIALACCOUNT_ADAPTER = "accounts.adapters.GoogleAdapter"
SOCIALACCOUNT_EMAIL_AUTHENTICATION = SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {"google": {"SCOPE": ["email"], "OAUTH_PKCE_ENABLED": True}}
if env.text("GOOGLE_CLIENT_ID") or env.text("GOOGLE_CLIENT_SECRET"):
    SOCIALACCOUNT_PROVIDERS["google"]["APP"] = {
        "client_id": env.needed("GOOGLE_CLIENT_ID", by="GOOGLE_CLIENT_SECRET"),
        "secret": env.needed("GOOGLE_CLIENT_SECRET", by="GOOGLE_CLIENT_ID"),
    }

EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if env.text("EMAIL_URL") == "console://":
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
elif _smtp := env.mail_server("EMAIL_URL"):
    EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp
if SENDS_MAIL := bool(env.text("EMAIL_URL")):
    env.needed("BALOOT_URL", by="EMAIL_URL")  # every link in a letter begins with it
EMAIL_TIMEOUT = 5
DEFAULT_FROM_EMAIL = env.sender("EMAIL_FROM", f"baloot@{urlsplit(BALOOT_URL).hostname or 'localhost'}")

# Language and logs

LANGUAGE_CODE = "ar"
LANGUAGES = [("ar", "العربية"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "Asia/Riyadh"

_log_format = env.choice("BALOOT_LOG", "plain" if sys.stderr.isatty() else "json", ("plain", "json"))
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "baloot_site.logs.Plain"}, "json": {"()": "baloot_site.logs.Json"}},
    "filters": {"visitors": {"()": "baloot_site.logs.VisitorsFaults"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": _log_format, "filters": ["visitors"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
