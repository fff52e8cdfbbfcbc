"""The middleware that gives every POST of the API the header Idempotency-Key, so that no route can lack it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.views import APIView

from apps.accounts.sign_in_views import BrowserView
from apps.integrations.answers import HEADER, answer_once
from ml.errors import BadInputError


class _AnswersOnce(APIView):
    post: Callable[..., Any]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """A repeated request passes the same authentication, permissions and limits as the first."""
        super().initial(request, *args, **kwargs)
        if request.method != "POST" or not request.user.is_authenticated or not hasattr(self, "post"):
            return
        if int(request.headers.get("Content-Length") or 0) > settings.MAX_UPLOAD_BYTES:
            return  # the view refuses it unread
        handler = self.post

        def handle() -> Any:
            try:
                response = handler(request, *args, **kwargs)
            except (APIException, BadInputError, Http404) as refusal:
                response = self.handle_exception(refusal)  # what it wrote stays, such as a count of wrong passwords
            return self.finalize_response(request, response, *args, **kwargs)

        self.post = lambda *_, **__: answer_once(request, handle)


@cache
def _answering_once(view: Any) -> Any:
    kind: Any = type(view.cls.__name__, (_AnswersOnce, view.cls), {"__module__": view.cls.__module__})
    actions = [view.actions] if hasattr(view, "actions") else []
    return kind.as_view(*actions, **view.initkwargs)


class RetryMiddleware(MiddlewareMixin):
    """It calls the view itself, so it must be the last."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponseBase | None:
        if request.method != "POST" or HEADER not in request.headers or not hasattr(view, "cls"):
            return None
        if issubclass(view.cls, BrowserView):  # in a transaction, guesses made at once would not see each other's count
            return None
        response: HttpResponseBase = _answering_once(view)(request, *args, **kwargs)
        return response
