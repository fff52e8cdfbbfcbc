"""`python -m tests.on_services COMMAND` runs a command with a private PostgreSQL, Redis and S3 store."""

import os
import signal
import subprocess
import sys

from tests.services import Postgres, Redis, SeaweedFS

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    with Postgres() as database, Redis() as broker, SeaweedFS() as store:
        variables = database.environment | broker.environment | store.environment
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | variables))
