import csv
import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.annotations.label_exports import write_labels
from apps.annotations.models import Timeline
from apps.cases.models import Case
from ml.segmentation.label_names import is_text, tidy_name
from ml.segmentation.labels import fit_labels, read_label_file
from ml.segmentation.segments import Segment

AWKWARD = [
    *("=SUM(A1)", "'=SUM(A1)", "-", "+1", "@home", "'quoted'", 'The "hard" part', "a b", "a_b", "ab", "G1", "7"),
    *("1,2,3,4,5,6,7", "a;b|c", "# one", "NA", "label", "start", "Frame", "1:30", "Nähen 縫合", "x" * 100),
]
RATES = {"csv": 7, "jigsaws": 30, "cholec80": 25}
names = st.sampled_from(AWKWARD) | st.text(max_size=12).map(tidy_name).filter(lambda name: name and is_text(name))


@pytest.fixture
def case(case):
    Case.objects.update(duration=60)
    return case


@pytest.mark.parametrize("form", RATES)
@settings(derandomize=True, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.tuples(names, st.integers(0, 2), st.integers(1, 20)),
        min_size=1,
        max_size=6,
        unique_by=lambda run: run[0].casefold(),
    )
)
def test_a_file_reads_back_as_its_timeline(tmp_path, form, runs):
    segments, end = [], 0
    for label, gap, frames in runs:
        end += gap + frames
        segments.append(Segment((end - frames) / RATES[form], end / RATES[form], label))
    (tmp_path / "labels").write_bytes(write_labels(Timeline(case=Case(duration=20)), segments, form))
    assert fit_labels(read_label_file(tmp_path / "labels"), 20) == segments


@pytest.mark.parametrize("form", RATES)
def test_an_export_is_imported_again_whatever_its_labels_are_called(admin, procedure, case, form):
    labels = [{"name": name} for name in [*AWKWARD, " with\ta  tab "]]
    tracks = [*procedure["tracks"], {"name": "../odd", "labels": labels}]
    track = admin.change(f"procedures/{procedure['id']}/", tracks=tracks)["tracks"][-1]
    segments = [{"start": n + 0.2, "end": n + 1, "label": label["name"]} for n, label in enumerate(track["labels"])]
    made = admin.create("timelines/", case=case["id"], track=track["id"], segments=segments)
    response = admin.get(f"timelines/{made['id']}/export/", {"form": form})
    assert response["Content-Disposition"].startswith('attachment; filename="odd-')
    assert b"'=SUM(A1)" in response.content
    assert response.content.count(b"=SUM") == response.content.count(b"'=SUM")
    data = {"case": case["id"], "track": track["id"], "file": SimpleUploadedFile("labels", response.content)}
    assert admin.post("timelines/import/", data, format="multipart").json()["segments"] == made["segments"]


def test_the_zip_has_the_current_approved_timelines_that_one_may_see(faculty, trainee, new_user, procedure, case):
    maneuvers, gestures = (track["id"] for track in procedure["tracks"])
    for end, track, approved in ((1, maneuvers, True), (2, maneuvers, True), (3, gestures, False)):
        segment = {"start": 0, "end": end, "label": "Knot tying" if track == maneuvers else "Grasp tail"}
        faculty.create("timelines/", case=case["id"], track=track, segments=[segment], approved=approved)

    def unzip(user, **query):
        archive = zipfile.ZipFile(io.BytesIO(user.get(f"procedures/{procedure['id']}/export/", query).getvalue()))
        index = list(csv.DictReader(io.StringIO(archive.read("index.csv").decode("utf-8-sig"))))
        assert len(archive.namelist()) == len(index) + 1
        return [(row["case"], row["performer"], archive.read(row["labels"]).decode().splitlines()[-1]) for row in index]

    assert unzip(trainee) == [(case["id"], "trainee", '0.0,2.0,"Knot tying"')]
    assert unzip(faculty, form="jigsaws") == [(case["id"], "trainee", "1 60 Knot tying")]
    assert unzip(new_user("peer", "trainee")) == []
    assert faculty.get(f"procedures/{procedure['id']}/export/", {"form": "pdf"}).status_code == 400


def test_two_timelines_of_a_track_are_compared_over_the_whole_case(faculty, new_user, procedure, case):
    def add(end, track=0, label="Knot tying"):
        segments = [{"start": 0, "end": end, "label": label}]
        return faculty.create("timelines/", case=case["id"], track=procedure["tracks"][track]["id"], segments=segments)

    pair = {"first": add(30)["id"], "second": add(45)["id"]}
    agreement = faculty.read("timelines/agreement/", **pair)
    assert (agreement["agreed_share"], agreement["kappa"]) == (0.75, 0.5)
    assert agreement["differences"] == [{"start": 30, "end": 45, "first": None, "second": "Knot tying"}]
    assert agreement["labels"][0] == {"label": "Knot tying", "first": 30, "second": 45, "both": 30}
    assert "that you may use" in new_user("peer", "trainee").get("timelines/agreement/", pair).json()["detail"]
    other_track = pair | {"second": add(5, 1, "Grasp tail")["id"]}
    assert "same case and track" in faculty.get("timelines/agreement/", other_track).json()["detail"]
