"""Django's and Celery's settings. docs/running.md lists the environment variables."""

from pathlib import Path

import environ

from maneuvra.folders import DEFAULT_DATA, FRONTEND, weights_folder

env = environ.Env()

DATA_FOLDER = Path(env.str("MANEUVRA_DATA", str(DEFAULT_DATA)))
SECRET_KEY = env.str("MANEUVRA_SECRET_KEY", "")  # Django refuses to sign anything with an empty key
ALLOWED_HOSTS = env.list("MANEUVRA_HOSTS", default=["127.0.0.1", "localhost"])

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "maneuvra",
    "apps.accounts",
    "apps.rooms",
    "apps.cases",
    "apps.jobs",
    "apps.recordings",
    "apps.video",
    "apps.annotations",
    "apps.feedback",
    "apps.tremor",
    "apps.reviews",
    "apps.progress",
    "apps.tracking",
    "apps.analyses",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "maneuvra.urls"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}

# Database
if "DATABASE_URL" in env:
    DATABASES = {"default": env.db()}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "maneuvra.sqlite3",
            # A deferred transaction that later writes fails at once when another has written; this one waits.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }

# Files
STORAGES = {
    "default": {"BACKEND": "apps.core.files.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = DATA_FOLDER / "files"
SCRATCH_FOLDER = FILE_UPLOAD_TEMP_DIR = DATA_FOLDER / "scratch"
WEIGHTS_DIR = weights_folder()
MAX_UPLOAD_BYTES = 100 * 1024**3
STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND] if FRONTEND.is_dir() else []
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"  # Vite puts a hash in these names

# Signing in
AUTH_USER_MODEL = "accounts.Member"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_NAME = "maneuvra_session"

# API
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "apps.accounts.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "apps.core.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "apps.core.schema.Schema",
    "EXCEPTION_HANDLER": "apps.core.problems.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Maneuvra",
    "DESCRIPTION": "Cases, recordings, timelines and feedback. Times are in seconds, and lengths in metres.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "POSTPROCESSING_HOOKS": [],  # choices stay inline, so that their names cannot collide
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# Jobs: each kind's function is imported only by workers, so the web process stays free of torch.
JOB_KINDS = {
    "store": "apps.recordings.work.store_upload",
    "signals": "apps.recordings.work.read_signals",
    "playback": "apps.recordings.work.prepare_playback",
    "recognition": "apps.analyses.recognition.recognize_case",
    "metrics": "apps.feedback.measuring.measure_case",
    "procedure": "apps.feedback.procedure_changes.update_cases",
    "steadiness": "apps.tremor.measuring.measure_case",
    "tremor_model": "apps.tremor.modelling.fit_case",
    "tremor_group": "apps.tremor.modelling.fit_group",
    "training": "apps.analyses.training.train_track",
    "scan": "apps.video.scanning.scan_recording",
    "summary": "apps.video.summarizing.summarize_case",
    "detector": "apps.video.training.train_procedure_detector",
    "video_training": "apps.analyses.video_training.train_track_from_video",
    "model_import": "apps.analyses.importing.import_model",
    "detector_import": "apps.analyses.importing.import_detector",
    "detections": "apps.tracking.detecting.read_detections",
    "people": "apps.tracking.detecting.find_people",
    "tracking": "apps.tracking.following.track_case",
    "weights": "apps.analyses.weights.fetch",
}
# Ultralytics and OpenVINO are slow to import and start threads, so these kinds wait until a forked worker needs them.
LATE_JOB_KINDS = {"detector", "video_training", "model_import", "detector_import"}
JOB_TIME_LIMIT = env.int("MANEUVRA_JOB_TIME_LIMIT", 12 * 3600)
JOB_LEASE_SECONDS = env.float("MANEUVRA_JOB_LEASE", 30)
JOB_MAX_LOSSES = 3

CELERY_TASK_TIME_LIMIT = JOB_TIME_LIMIT + 60  # for work too stuck to notice its own limit
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True  # with prefetch 1, a busy worker holds no message that another could take
CELERY_TASK_DEFAULT_QUEUE = "cpu"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_URL = env.str("REDIS_URL", "filesystem://localhost")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {
    "visibility_timeout": CELERY_TASK_TIME_LIMIT + 60,
    # A request does not wait for a broker that is down: the sweep sends its job later.
    "max_retries": 0,
    "socket_connect_timeout": 2,
}
if "REDIS_URL" not in env:
    CELERY_BROKER_TRANSPORT = "maneuvra.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(DATA_FOLDER / "broker/messages"),
        "data_folder_out": str(SCRATCH_FOLDER),
        "control_folder": str(DATA_FOLDER / "broker/control"),
    }
