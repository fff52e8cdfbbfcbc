"""What other systems build on: safe retries, the feed of changes, completed cases and webhooks."""
