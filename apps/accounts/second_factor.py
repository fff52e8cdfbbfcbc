"""Codes from an authenticator app (RFC 6238), and recovery codes. django-allauth makes, stores and checks them."""

import re

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, validate_totp_code
from django.db import transaction

from apps.accounts import throttling
from apps.accounts.events import announce
from apps.accounts.members import end_sessions, lock_member
from apps.accounts.models import Member
from ml.errors import BadInputError

REMEMBERED_CODES = 5  # more than are valid at one time


def has_second_factor(member: Member) -> bool:
    return bool(Authenticator.objects.filter(user=member, type=Authenticator.Type.TOTP).exists())


def recovery_codes_left(member: Member) -> int:
    row = Authenticator.objects.filter(user=member, type=Authenticator.Type.RECOVERY_CODES).first()
    return len(RecoveryCodes(row).get_unused_codes()) if row else 0


@transaction.atomic
def turn_on(member: Member, secret: str, code: str) -> Member | None:
    """None if the code is not the secret's. Ends the sessions that were opened without it."""
    if not validate_totp_code(secret, _digits(code)):
        return None
    member = end_sessions(member)
    if has_second_factor(member):
        raise BadInputError("You already have a second factor.")
    _use_once(TOTP.activate(member, secret).instance, _digits(code))
    announce("second_factor_on", member)
    return member


@transaction.atomic
def turn_off(member: Member) -> Member:
    member = end_sessions(member)
    Authenticator.objects.filter(user=member).delete()
    throttling.forget(throttling.code_limits(member))
    announce("second_factor_off", member)
    return member


@transaction.atomic
def new_recovery_codes(member: Member) -> list[str]:
    Authenticator.objects.filter(user=member, type=Authenticator.Type.RECOVERY_CODES).delete()
    announce("recovery_codes_made", member)
    return list(RecoveryCodes.activate(member).generate_codes())


@transaction.atomic
def use_code(member: Member, code: str) -> bool:
    """Takes the app's code or a recovery code, and neither of them twice."""
    lock_member(member)
    code = _digits(code)
    for row in Authenticator.objects.filter(user=member):
        if row.type == Authenticator.Type.TOTP:
            if validate_totp_code(row.data["secret"], code) and _use_once(row, code):
                return True
        elif RecoveryCodes(row).validate_code(code):
            announce("recovery_code_used", member)
            return True
    return False


def _use_once(row: Authenticator, code: str) -> bool:
    """allauth notes used codes in the cache, which web processes need not share."""
    used = row.data.get("used", [])
    if code in used:
        return False
    row.data["used"] = [*used, code][-REMEMBERED_CODES:]
    row.save(update_fields=["data"])
    return True


def _digits(code: str) -> str:
    return re.sub("[^0-9]", "", code)
