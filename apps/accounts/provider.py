"""OpenID Connect. django-allauth speaks the protocol, and this says whose login an account at the provider is."""

import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers.base import AuthError
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from requests import RequestException

from apps.accounts.digests import digest
from apps.accounts.links import living_link, replace_way_in
from apps.accounts.members import change_member
from apps.accounts.models import Link, Member
from apps.accounts.signing_in import proceed, report_failure, sign_out
from ml.errors import BadInputError

PROVIDER_ID = "oidc"

logger = logging.getLogger(__name__)


def start(request: HttpRequest, back_to: str, link: Link | None) -> str:
    """The provider's address for the browser to go to."""
    if not (back_to.startswith("/") and url_has_allowed_host_and_scheme(back_to, None)):
        raise BadInputError("`next` must be a path on this site.")
    if request.user.is_authenticated:
        sign_out(request)
    provider = get_adapter().get_provider(request, PROVIDER_ID)
    try:
        return str(provider.redirect(request, "login", back_to, data=link and link.digest).url)
    except (RequestException, KeyError) as error:
        logger.warning("The OpenID Connect provider's configuration could not be read.", exc_info=True)
        raise BadInputError("The sign-in service cannot be reached. Try again, or tell your admin.") from error


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Both hooks end the request, so allauth's own signing up and signing in never run."""

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        try:
            proceed(request, _member_for(sociallogin))
        except BadInputError as error:
            _refuse(request, sociallogin.state, str(error))
        raise ImmediateHttpResponse(HttpResponseRedirect(sociallogin.state["next"]))

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any, exception: Exception | None, extra_context: Any
    ) -> NoReturn:
        if exception:
            logger.warning("The OpenID Connect provider's answer was refused.", exc_info=exception)
        why = "was cancelled" if error == AuthError.CANCELLED else "failed or took too long"
        _refuse(request, extra_context.get("state") or {}, f"Signing in with {provider.name} {why}. Try again.")


def _refuse(request: HttpRequest, state: dict[str, Any], message: str) -> NoReturn:
    if not request.user.is_authenticated:
        report_failure(request, "", "provider")
        request.session["refusal"] = message
    raise ImmediateHttpResponse(HttpResponseRedirect(state.get("next", "/")))


def _member_for(sociallogin: Any) -> Member:
    claims = sociallogin.account.extra_data.get("id_token", {})
    if claims.get("sub") != sociallogin.account.uid:  # OpenID Connect Core 1.0, 5.3.2
        raise BadInputError("The sign-in service's answer does not say who you are. Tell your admin.")
    account = digest(f"{claims['iss']} {claims['sub']}")
    known = Member.objects.filter(provider_account=account).first()
    if sociallogin.state["data"]:
        link = living_link(sociallogin.state["data"])
        if known not in (None, link.member):
            raise BadInputError("That account already belongs to another login here.")
        return replace_way_in(link, provider_account=account)
    member = known or _claim_by_email(sociallogin.email_addresses, account)
    if not (member and member.is_active):
        raise BadInputError("That account has no login here. Ask your admin for an invitation, and use its link.")
    return member


def _claim_by_email(addresses: list[Any], account: str) -> Member | None:
    """Both sides must vouch for the address. One that has passed to someone new does not take the login along."""
    for address in (one.email for one in addresses if one.verified):
        members = Member.objects.filter(email__iexact=address, email_confirmed=True, is_active=True)
        match [member for member in members if member.email.lower() == address.lower()]:
            case [member] if not member.provider_account:
                return change_member(member, provider_account=account)
    return None
