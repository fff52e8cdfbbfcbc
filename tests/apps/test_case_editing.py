"""Editing many cases at once, and finding the cases that need it."""

import pytest

from apps.jobs.models import Job
from tests.samples import straight_line, video


def edit(user, cases, **changes):
    return user.post("cases/edit/", {"cases": [case["id"] for case in cases], **changes})


def test_unassigned_cases_get_their_details_and_the_rest_stays(admin, trainee, procedure, case):
    cases = [admin.create("cases/", title="A", tags=["old"]), admin.create("cases/", procedure=procedure["id"])]
    assert {one["id"] for one in admin.list("cases/", unassigned=True)} == {one["id"] for one in cases}
    changes = {"procedure": procedure["id"], "participants": [trainee.person], "date": "2020-02-03"}
    assert edit(admin, cases * 2, add_tags=["new"], **changes).json() == {"edited": 2}
    assert admin.list("cases/", unassigned=True) == []
    first, second = (admin.read(f"cases/{one['id']}/") for one in cases)
    assert first | changes == first
    assert (first["title"], first["tags"], second["tags"]) == ("A", ["new", "old"], ["new"])
    edit(admin, cases, tags=["only"])
    assert [one["tags"] for one in admin.list("cases/", date_to="2021-01-01")] == [["only"], ["only"]]


def test_the_new_analyses_wait_behind_todays_uploads(admin, trainee, case, work):
    trainee.upload(case, straight_line())
    work()
    edit(admin, [case], participants=[admin.person])
    assert {job.queue for job in Job.objects.active()} == {"bulk"}


def test_one_refusal_changes_no_case_and_names_its_cause(admin, procedure):
    cases = [admin.create("cases/", title=f"Case {number}", procedure=procedure["id"]) for number in range(4)]
    last = max(cases, key=lambda case: case["id"])
    admin.upload(last, video(), "view.mp4")
    admin.change(f"cases/{last['id']}/", is_reference=True)
    detail = edit(admin, cases, procedure=None).json()["detail"]
    assert last["title"] in detail
    assert "Clear the footage" in detail
    assert {case["procedure"] for case in admin.list("cases/")} == {procedure["id"]}


def test_nobody_edits_their_way_to_uncleared_footage(admin, faculty, procedure):
    cases = [admin.create("cases/"), admin.create("cases/")]
    admin.upload(cases[1], video(), "view.mp4")
    for change in ({"participants": [faculty.person]}, {"procedure": procedure["id"]}):
        assert edit(faculty, cases, **change).status_code == 403
    assert [(case["procedure"], case["participants"]) for case in admin.list("cases/")] == [(None, [])] * 2


def test_a_trainee_has_the_limits_of_a_single_edit(admin, trainee, new_user):
    own = admin.create("cases/", participants=[trainee.person])
    reference, hidden = admin.create("cases/", is_reference=True), admin.create("cases/")
    assert edit(trainee, [own, reference], tags=["x"]).status_code == 403
    assert edit(trainee, [own, hidden], tags=["x"]).status_code == 400
    assert edit(trainee, [own], participants=[admin.person]).status_code == 400
    assert edit(trainee, [own], participants=[]).status_code == 403
    assert edit(new_user("outsider", "admin", "Elsewhere"), [own], tags=["x"]).status_code == 400
    assert admin.list("cases/", tag="x") == []
    assert edit(trainee, [own], tags=["x"]).status_code == 200


@pytest.mark.parametrize(
    "changes", [{}, {"date": "2020-01-01", "is_reference": True}, {"add_tags": [str(tag) for tag in range(50)]}]
)
def test_no_change_another_field_or_too_many_tags_are_refused(admin, changes):
    assert edit(admin, [admin.create("cases/", tags=["old"])], **changes).status_code == 400


def test_only_the_uploader_and_admins_see_or_find_a_files_name(admin, faculty, trainee, case):
    trainee.upload(case, straight_line(), "Jane Roe.csv")
    for user in (admin, trainee):
        assert [one["filename"] for one in user.list("cases/", search="roe")] == ["Jane Roe.csv"]
    assert faculty.list("cases/", search="roe") == []
    assert faculty.read(f"cases/{case['id']}/")["filename"] is None
