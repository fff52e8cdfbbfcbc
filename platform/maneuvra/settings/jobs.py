"""Leases, time limits and Celery."""

from maneuvra.settings.environment import DATA_FOLDER, SCRATCH_FOLDER, env

JOB_TIME_LIMIT = env.int("MANEUVRA_JOB_TIME_LIMIT", 12 * 3600)
JOB_LEASE_SECONDS = env.float("MANEUVRA_JOB_LEASE", 30)
JOB_MAX_OUTAGES = 20  # with waits that double from 2 s to 5 minutes, about an hour
JOB_MAX_CRASHES = 3
JOB_MAX_LOSSES = 10

CELERY_TASK_TIME_LIMIT = JOB_TIME_LIMIT + 60  # for work too stuck to notice its own limit
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True  # with prefetch 1, a busy worker holds no message that another could take
CELERY_TASK_DEFAULT_QUEUE = "cpu"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_LOST_WAIT = 0.5  # so that a crash is known before its lease ends
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_URL = env.str("REDIS_URL", "filesystem://localhost")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {
    "visibility_timeout": CELERY_TASK_TIME_LIMIT + 60,
    # A request does not wait for a broker that is down: the sweep sends its job later.
    "max_retries": 0,
    "socket_connect_timeout": 2,
    "socket_timeout": 10,
}
if "REDIS_URL" not in env:
    CELERY_BROKER_TRANSPORT = "maneuvra.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(DATA_FOLDER / "broker/messages"),
        "data_folder_out": str(SCRATCH_FOLDER),
        "control_folder": str(DATA_FOLDER / "broker/control"),
    }
