"""Writing, changing and deleting comments."""

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Member
from apps.annotations.spans import watched_kind
from apps.cases.events import lock_case
from apps.cases.models import Case
from apps.reviews.models import Comment
from apps.reviews.places import check_place
from ml.errors import BadInputError


@transaction.atomic
def add_comment(
    author: Member,
    *,
    case: Case,
    text: str,
    parent: Comment | None = None,
    start: float | None = None,
    end: float | None = None,
) -> Comment:
    """A reply to a reply joins the same thread."""
    case = lock_case(case)
    if parent:
        if parent.case_id != case.pk or (start, end) != (None, None):
            raise BadInputError("A reply belongs to its comment's case, and has no time of its own.")
        parent = parent.parent or parent
    elif start is None:
        raise BadInputError("A comment needs a start: the moment that it is about.")
    else:
        check_place(case, start, end)
    return case.comments.create(
        author=author, text=text, parent=parent, start=start, end=end, anchor=watched_kind(case)
    )


def reword_comment(comment: Comment, text: str) -> None:
    Comment.objects.filter(pk=comment.pk).exclude(text=text).update(text=text, edited_at=timezone.now())


@transaction.atomic
def delete_comment(comment: Comment) -> None:
    """Others' replies outlive it, under an empty comment that goes with the last of them."""
    lock_case(comment.case)
    comments = Comment.objects.filter(case=comment.case_id)
    comments.filter(pk=comment.pk).update(text="", author=None, edited_at=None)
    for pk in filter(None, (comment.pk, comment.parent_id)):
        comments.filter(pk=pk, text="", replies=None).delete()
