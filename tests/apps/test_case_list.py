"""The quick ways of listing and searching give what the plain ones do."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.cases import search_index
from apps.cases.models import Case, Tag
from apps.cases.serializers import CaseSerializer
from tests.samples import straight_line

WORDS = ["knot", "Knoten", "ÄRZTE", "50%", "a_b", 'say "no"', "O'Neil", "OR-12", "x*y", "NEAR", "c:\\d"]


def test_a_listed_case_is_the_case_and_has_the_schemas_fields(admin, trainee, faculty, case):
    trainee.upload(case, straight_line(1))
    admin.change(f"cases/{case['id']}/", tags=["b", "A", 'c"'], participants=[trainee.person, faculty.person])
    for user in (admin, faculty, trainee):
        assert user.list("cases/") == [user.read(f"cases/{case['id']}/")]
    [shown] = trainee.list("cases/")
    assert list(shown) == CaseSerializer.Meta.fields
    assert (shown["tags"], shown["participant_names"]) == (["A", "b", 'c"'], ["faculty", "trainee"])
    assert shown["participants"] == [faculty.person, trainee.person]


def test_a_change_of_role_shows_at_once(admin, faculty, trainee, case):
    trainee.upload(case, straight_line(1))
    for role, filename in [("admin", "motion.csv"), ("faculty", None)]:
        faculty.member.role = role
        faculty.member.save()
        assert [shown["filename"] for shown in faculty.list("cases/")] == [filename]


def test_a_trainees_list_holds_what_they_may_see(admin, trainee, new_user):
    random, stranger = Random(0), new_user("stranger", "admin", "Elsewhere")
    for _ in range(40):
        maker = random.choice([admin, trainee, stranger]).member
        made = Case.objects.create(
            organization=maker.organization, created_by=maker, is_reference=random.random() < 0.3
        )
        made.participants.set([trainee.person] if random.random() < 0.3 else [])
    visible = [str(case.pk) for case in Case.objects.visible_to(trainee.member)]
    assert 10 < len(visible) < 30
    assert [case["id"] for case in trainee.list("cases/")] == visible
    assert [case["id"] for case in trainee.list("cases/", offset=3, limit=4)] == visible[3:7]


@pytest.mark.parametrize("most_candidates", [2, 1500])
def test_search_finds_what_reading_every_case_would(admin, monkeypatch, most_candidates):
    monkeypatch.setattr(search_index, "MOST_CANDIDATES", most_candidates)
    random, organization = Random(1), admin.member.organization
    cases = [Case.objects.create(organization=organization, title=random.choice(WORDS)) for _ in range(24)]
    search_index.remove()  # as a migration may
    Tag.objects.bulk_create(Tag(case=case, name=random.choice(WORDS)) for case in cases[::3])
    search_index.install()
    for case in cases[::2]:
        Case.objects.filter(pk=case.pk).update(title=" ".join(random.sample(WORDS, 2)))
    cases[5].delete()
    texts = {
        str(case.pk): " ".join([case.title, *(tag.name for tag in case.tags.all())]) for case in Case.objects.all()
    }
    for asked in [*WORDS, "NOT", "ärz", '"no', "0% kn", "5_%", "zzz"]:
        holding = [pk for pk, text in texts.items() if all(word in text.lower() for word in asked.lower().split())]
        assert [case["id"] for case in admin.list("cases/", search=asked)] == holding, asked


def test_more_timelines_take_no_more_queries(faculty, procedure, case):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            listed = faculty.list("timelines/", case=case["id"])
        return len(captured), [[segment["start"] for segment in one["segments"]] for one in listed]

    def add(starts):
        track = procedure["tracks"][0]
        segments = [{"start": start, "end": start + 1, "label": track["labels"][0]["name"]} for start in starts]
        faculty.create("timelines/", case=case["id"], track=track["id"], segments=segments)

    add([0, 2])
    count, _ = queries()
    add([])
    add([1, 3, 5])
    later, starts = queries()
    assert later <= count
    assert starts == [[1, 3, 5], [], [0, 2]]
