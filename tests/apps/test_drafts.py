import json
import uuid

import pytest

from apps.analyses.queueing import training_timelines
from apps.annotations.models import Draft, Revision, Source
from apps.annotations.timelines import write_timeline
from apps.cases.models import Case, Track
from apps.jobs.models import Job
from ml.segmentation.segments import Segment
from tests.samples import straight_line


class Editor:
    """One person's open editor. A label is its position in the track."""

    def __init__(self, user, case, track):
        self.user, self.labels = user, [label["id"] for label in track["labels"]]
        self.path = f"drafts/{user.create('drafts/', case=case['id'], track=track['id'])['id']}/"
        self.revision = self.news()["revision"]

    def news(self, **query):
        return self.user.read(f"{self.path}segments/", **query)

    def rows(self, segments=None):
        segments = self.news()["segments"] if segments is None else segments
        return [(one["start"], one["end"], self.labels.index(one["label"])) for one in segments]

    def edit(self, start, end, label, was=None):
        was, label = (None if one is None else self.labels[one] for one in (was, label))
        strokes = [{"start": start, "end": end, "was": was, "label": label}]
        return {"id": uuid.uuid4(), "base": self.revision, "strokes": strokes}

    def send(self, *edits):
        news = self.do("edits", since=self.revision, edits=edits)
        self.revision = news["revision"]
        return news

    def paint(self, *args, **options):
        return self.send(self.edit(*args, **options))

    def do(self, action, **fields):
        return self.user.create(f"{self.path}{action}/", **fields)

    def preview(self, revision):
        return self.rows(self.user.read(f"{self.path}preview/", revision=revision))


@pytest.fixture
def recording(trainee, case, work):
    recording = trainee.upload(case, straight_line(20))
    work()
    return recording


@pytest.fixture
def open_as(procedure, case, recording):
    return lambda user: Editor(user, case, procedure["tracks"][0])


@pytest.fixture
def predict(procedure, case):
    """Puts a model's timeline of (start, end, confidence) on the case, as an analysis does."""
    kase, track = Case.objects.get(pk=case["id"]), Track.objects.get(pk=procedure["tracks"][0]["id"])

    def write(*rows):
        kase.timelines.automatic().delete()
        segments = [Segment(start, end, track.label_names()[0], confidence) for start, end, confidence in rows]
        return write_timeline(kase, track, segments, source=Source.MODEL, anchor="kinematics", is_current=True)

    return write


def test_only_approving_changes_the_case_and_what_models_learn(faculty, trainee, procedure, open_as, work):
    waiting = faculty.create("cases/", procedure=procedure["id"])
    faculty.upload(waiting, straight_line())
    work()
    editor = open_as(faculty)
    editor.paint(1, 4, 0)
    assert not Job.objects.active().exists()
    assert trainee.list("timelines/") == trainee.list("drafts/") == []
    assert editor.do("approve", revision=editor.revision) == {"approved": 1, "remaining": 1, "next_case": waiting["id"]}
    editor.do("approve", revision=editor.revision)
    assert len(trainee.list("timelines/")) == 1
    assert editor.news()["approved"]

    assert not editor.paint(6, 8, 1)["approved"]
    [taught] = training_timelines(Track.objects.get(pk=procedure["tracks"][0]["id"]))
    assert list(taught.segments.values_list("start", "end")) == [(1, 4)]


def test_a_draft_follows_the_model_until_a_person_changes_it(faculty, open_as, predict):
    assert open_as(faculty).rows() == []
    predict((0, 5, 0.4))
    editor = open_as(faculty)
    assert [one["confidence"] for one in editor.news()["segments"]] == [0.4]
    editor.paint(5, 6, 1)
    newer = predict((0, 9, 0.8))
    assert open_as(faculty).rows() == [(0, 5, 0), (5, 6, 1)]
    editor.do("restart", timeline=newer.pk)
    assert editor.rows() == [(0, 9, 0)]
    editor.do("restore", revision=editor.revision)
    assert editor.rows() == [(0, 5, 0), (5, 6, 1)]


def test_two_editors_merge_and_the_later_keeps_what_collided(faculty, admin, open_as):
    first, second = open_as(faculty), open_as(admin)
    first.paint(4, 8, 0)
    second.send(second.edit(2, 6, 1), second.edit(6, 10, 1))
    [collision] = second.news()["collisions"]
    assert (second.rows([collision]), collision["rival"]) == ([(4, 8, 1)], "faculty")
    news = first.news(since=first.revision)
    assert (first.rows(news["segments"]), news["whole"]) == ([(2, 4, 1), (8, 10, 1)], False)
    assert (news["collisions"], news["others"]) == ([], ["admin"])
    assert faculty.post(f"{first.path}approve/", {"revision": first.revision}).status_code == 409
    assert second.send(second.edit(4, 8, 1, was=0) | {"settles": [collision["id"]]})["collisions"] == []
    assert {label for _, _, label in first.rows()} == {1}


def test_an_edit_counts_once_and_only_for_its_author(faculty, admin, open_as):
    editor = open_as(faculty)
    edit = editor.edit(1, 2, 0)
    assert admin.post(f"{editor.path}edits/", {"author": faculty.member.pk, "edits": [edit]}).status_code == 403
    editor.send(edit, edit)
    editor.paint(1, 2, None, was=0)
    editor.send(edit)
    assert editor.rows() == []
    for stroke, cause in (({"end": 1}, "end after"), ({"label": uuid.uuid4()}, "does not have")):
        bad = editor.edit(1, 2, 0)
        bad["strokes"][0] |= stroke
        assert cause in faculty.post(f"{editor.path}edits/", {"edits": [editor.edit(5, 6, 0), bad]}).json()["detail"]
    assert editor.rows() == []


def test_revisions_and_unsent_edits_follow_moved_footage_and_merged_labels(admin, procedure, recording, open_as):
    editor = open_as(admin)
    early = editor.paint(1, 3, 0)["revision"]
    editor.paint(1, 3, 1, was=0)
    unsent = editor.edit(5, 7, 0)
    admin.change(f"recordings/{recording['id']}/", offset=10)
    path, labels = f"procedures/{procedure['id']}/", procedure["tracks"][0]["labels"]
    gone = labels.pop(0)
    assert "Merge it" in admin.put(path, procedure).json()["detail"]
    labels[1] |= {"name": "Renamed", "absorbs": [gone["id"]]}
    admin.change(path, **procedure)
    news = editor.send(unsent)
    assert (editor.rows(news["segments"]), news["whole"]) == ([(11, 13, 1), (15, 17, 2)], True)
    assert editor.preview(early) == [(11, 13, 2)]
    assert editor.preview(editor.revision) == editor.rows()
    actions = [one["action"] for one in admin.list(f"{editor.path}revisions/")]
    assert (actions[:4], actions[-1]) == (["edit", "merge", "move", "edit"], "copy")


def test_an_edit_of_a_long_timeline_stores_and_sends_only_itself(
    faculty, open_as, predict, django_assert_max_num_queries
):
    predict(*[(second, second + 1, 0.5) for second in range(2000)])
    editor = open_as(faculty)
    with django_assert_max_num_queries(29):  # four of them write the audit log
        news = editor.paint(1000.25, 1000.5, 1, was=0)
    assert (news["removed"], len(news["segments"])) == ([1000], 3)
    assert len(json.dumps(Revision.objects.values_list("removed", "added").last())) < 300


def test_a_draft_keeps_its_track_and_goes_with_its_case(admin, procedure, case, open_as):
    open_as(admin).paint(1, 2, 0)
    assert admin.patch(f"procedures/{procedure['id']}/", {"tracks": procedure["tracks"][1:]}).status_code == 400
    assert admin.delete(f"cases/{case['id']}/").status_code == 204
    assert not Draft.objects.exists()
