"""Webhooks."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from maneuvra.settings.environment import env

try:
    WEBHOOK_NETWORKS = [
        ip_network(network) for network in env.str("MANEUVRA_WEBHOOK_NETWORKS", "").replace(",", " ").split()
    ]
except ValueError as error:
    raise ImproperlyConfigured(
        f"MANEUVRA_WEBHOOK_NETWORKS takes addresses and networks, as in 10.1.2.3,10.4.0.0/16: {error}."
    ) from error
WEBHOOK_TIMEOUT = 15.0  # seconds for a whole try
