import os
from pathlib import Path

import django_stubs_ext
from django.utils.functional import lazy

from campaign.config import assets, data, hosting, zone

# Lets Django's classes take type parameters, as in ModelForm[Campaign].
django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates/, static/ and two of the docs inside the package. A checkout does not.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
RULES_FILE = ASSETS / "docs" / "rules.md"
GUIDE_FILE = ASSETS / "docs" / "control.md"

DATA_DIR = data.folder()
# Where `serve` listens, and the address to give phones if it is not one of this machine's.
HALL_HOST = os.environ.get("TILTYARD_HOST", "0.0.0.0")
HALL_URL = hosting.address(os.environ.get("TILTYARD_URL", ""))

# Only then can the X-Forwarded headers be believed.
BEHIND_PROXY = hosting.behind_proxy(HALL_URL)
# Strangers may reach it, and what it prints may be kept in a log.
HOSTED = BEHIND_PROXY or hosting.switch(
    "TILTYARD_HOSTED", default=bool(os.environ.get("DATABASE_URL"))
)

SECRET_KEY = os.environ.get("TILTYARD_SECRET_KEY") or lazy(data.secret_key, str)(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = hosting.allowed_hosts(HALL_URL, BEHIND_PROXY)
CSRF_TRUSTED_ORIGINS = [HALL_URL] if "://" in HALL_URL else []
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HALL_URL.startswith("https://")

INSTALLED_APPS = [
    "campaign.hall",
    "jousts",
    "campaign",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.config.middleware.keep_from_search_engines",
    "campaign.config.middleware.content_security_policy",
    "campaign.config.middleware.limit_bodies",
    "campaign.config.middleware.keep_static_files",
    "django.middleware.gzip.GZipMiddleware",
    "campaign.config.bundles.serve_bundles",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaign.config.middleware.renew_sign_ins",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.hall.live.middleware.reply_with_panel",
]
ROOT_URLCONF = "campaign.config.urls"
ASGI_APPLICATION = "campaign.config.asgi.application"
CHANNEL_LAYERS = {"default": hosting.channel_layer(os.environ.get("REDIS_URL", ""))}

DATABASES = {"default": hosting.database(os.environ.get("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials", "campaign.templatetags.marks"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "campaign.forms.base.Renderer"
# A form may tick every player of a large game.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000
# Room for a 5 MB roster, pasted. Other bodies are held to far less by `limit_bodies`.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

STATIC_URL = f"/static/{assets.version_of(ASSETS / 'static')}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}"

AUTH_USER_MODEL = "campaign.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Cookies ignore the port, so the usual names would clash with other apps on the laptop.
SESSION_COOKIE_NAME = "tiltyard_session"
CSRF_COOKIE_NAME = "tiltyard_csrf"
CSRF_FAILURE_VIEW = "campaign.views.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Browsers ignore it on plain http, and complain.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = zone.name()

# These are the sender's fault, so a traceback would tell nothing.
BAD_REQUESTS = ("DisallowedHost", "RequestDataTooBig", "TooManyFieldsSent", "TooManyFilesSent")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"one_line": {"()": "campaign.config.hosting.OneLine"}},
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        **{f"django.security.{fault}": {"filters": ["one_line"]} for fault in BAD_REQUESTS},
        # It complains every second for as long as Redis is down.
        "channels_redis.pubsub": {"filters": ["one_line"]},
    },
}
