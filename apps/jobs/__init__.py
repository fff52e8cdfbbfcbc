"""Work done by Celery workers, each job with exactly one result."""
