"""The commands that let someone in when no admin can."""

from maneuvra.cli.administration import Data, user
from maneuvra.folders import DEFAULT_DATA


@user.command()
def invite(name: str, data: Data = DEFAULT_DATA) -> None:
    """Print a link that works once, to choose a password or to connect an account at the provider."""
    from maneuvra.site import open_site

    open_site(data)
    from django.conf import settings

    from apps.accounts.links import address_of, let_in
    from apps.accounts.members import member_named

    print(address_of(let_in(member_named(name)), settings.SITE_URL or "http://127.0.0.1:8000"))


@user.command()
def reset_second_factor(name: str, data: Data = DEFAULT_DATA) -> None:
    """Take away a second factor that is lost."""
    from maneuvra.site import open_site

    open_site(data)
    from apps.accounts.members import member_named
    from apps.accounts.second_factor import turn_off

    turn_off(member_named(name))
    print(f"{name} has no second factor now, and is signed out everywhere.")
