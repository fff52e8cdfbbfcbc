import pytest

from apps.jobs.models import Job
from tests.samples import straight_line


@pytest.fixture
def path(procedure):
    return f"procedures/{procedure['id']}/"


def keys(procedure):
    return "".join(label["key"] or "." for label in procedure["tracks"][0]["labels"])


def test_each_template_is_a_procedure_as_it_is(admin):
    made = [admin.create("procedures/", **one) for one in admin.read("procedures/templates/")["templates"]]
    assert [[len(track["labels"]) for track in one["tracks"]] for one in made] == [[4], [15], [6], [6], [7], []]
    assert keys(made[1]) == "123456789qwerty"
    assert len({label["colour"] for label in made[1]["tracks"][0]["labels"]}) == 15


def test_keys_and_colours_stay_with_their_labels_and_a_new_label_gets_free_ones(admin, procedure, path):
    labels = procedure["tracks"][0]["labels"]
    labels[:] = [{"name": "First"}, {"name": "Second", "key": "2"}, *({"name": one["name"]} for one in labels)]
    labels[-1]["key"] = "T"
    changed = admin.change(path, tracks=procedure["tracks"])
    assert keys(changed) == "521634t"
    assert len({label["colour"] for label in changed["tracks"][0]["labels"]}) == 7
    many = admin.create(
        "procedures/", name="Long", tracks=[{"name": "step", "labels": [{"name": n} for n in range(46)]}]
    )
    assert len(set(keys(many))) == len(keys(many).rstrip(".")) + 1
    assert not set(keys(many)) & set("0bfk")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"key": "2"}, 'both have the key "2"'),
        ({"key": "0"}, "cannot have the key"),
        ({"key": "K"}, "cannot have the key"),
        ({"name": "suture \t THROW"}, "used twice"),
        ({"name": "a\x07"}, "not text"),
        ({"absorbs": ["00000000-0000-0000-0000-000000000000"]}, "must belong to"),
    ],
)
def test_a_bad_label_changes_nothing(admin, procedure, path, change, message):
    before = admin.read(path)
    procedure["tracks"][0]["labels"][0] |= change
    assert message in admin.put(path, procedure | {"name": "Renamed"}).json()["detail"]
    assert admin.read(path) == before


def test_an_admin_cannot_drop_a_label_that_another_has_just_added(admin, procedure, path):
    newer = admin.read(path)
    newer["tracks"][0]["labels"].append({"name": "Cut suture"})
    newer = admin.change(path, **newer)
    assert "Someone else has changed" in admin.put(path, procedure).json()["detail"]
    unasked = admin.patch(path, {"tracks": procedure["tracks"]})
    assert (unasked.status_code, '"Cut suture"' in unasked.json()["detail"]) == (409, True)
    assert admin.read(path) == newer
    assert admin.change(path, tracks=procedure["tracks"], revision=newer["revision"]) == procedure


@pytest.fixture
def labelled(admin, trainee, procedure, case, work):
    """Pickup for 1 s, a throw for 2 s and pulling for 3 s, measured."""
    trainee.upload(case, straight_line(6))
    work()
    track = procedure["tracks"][0]
    spans = zip(track["labels"], ((0, 1), (1, 3), (3, 6)), strict=False)
    segments = [{"start": start, "end": end, "label": label["name"]} for label, (start, end) in spans]
    admin.create("timelines/", case=case["id"], track=track["id"], segments=segments)
    work()

    def results():
        (timeline,) = admin.list("timelines/")
        (person,) = admin.read(f"cases/{case['id']}/feedback/")["people"]
        assert [one["label"] for one in person["performance"]["occurrences"]] == [
            one["label"] for one in timeline["segments"]
        ]
        return {one["label"]: one["seconds"] for one in person["phases"]["phases"]}

    return results


def test_two_labels_swap_names_and_their_results_follow_with_no_job(admin, procedure, path, labelled):
    first, second = procedure["tracks"][0]["labels"][:2]
    first["name"], second["name"] = second["name"], first["name"]
    admin.change(path, **procedure)
    assert not Job.objects.active().exists()
    assert labelled() == {"Suture throw": 1, "Needle pickup": 2, "Pull suture": 3}


def test_a_label_in_use_is_merged_and_never_dropped(admin, procedure, path, labelled, work):
    labels = procedure["tracks"][0]["labels"]
    assert {use["id"]: use["cases"] for use in admin.read(f"{path}labels-in-use/")} == {x["id"]: 1 for x in labels[:3]}
    gone = labels.pop(0)
    assert "Merge it into another" in admin.put(path, procedure).json()["detail"]
    labels[1] |= {"name": "Handling", "absorbs": [gone["id"]]}
    assert len(admin.change(path, **procedure)["tracks"][0]["labels"]) == 4
    assert labelled() == {"Handling": 4, "Suture throw": 2}
    work()
    assert Job.objects.get(kind="procedure").status == "succeeded"
    assert labelled() == {"Handling": 4, "Suture throw": 2}


def test_a_job_that_has_read_the_old_names_starts_again(admin, procedure, path, labelled):
    Job.objects.filter(kind="metrics").update(status="running")
    procedure["tracks"][0]["labels"][0]["name"] = "Pickup"
    admin.change(path, **procedure)
    assert Job.objects.get(kind="metrics").status == "queued"


def test_a_merge_carries_a_draft_and_its_earlier_revisions(admin, procedure, path, case, labelled):
    track = procedure["tracks"][0]
    draft = admin.create("drafts/", case=case["id"], track=track["id"])
    first, second, third = (label["id"] for label in track["labels"][:3])
    track["labels"].pop(0)
    track["labels"][1]["absorbs"] = [first]
    admin.change(path, **procedure)
    now = admin.read(f"drafts/{draft['id']}/segments/")["segments"]
    before = admin.read(f"drafts/{draft['id']}/preview/", revision=draft["revision"])
    assert [one["label"] for one in now] == [one["label"] for one in before] == [third, second, third]
