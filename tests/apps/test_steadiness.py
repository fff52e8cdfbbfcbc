import pytest

from apps.accounts.models import Person
from apps.tremor.history import steadiness_over_time
from tests.apps.holds import add_hold, hold, micrometres, steadiness


def test_an_upload_gives_the_known_sine_and_follows_its_parts(trainee, case, work):
    assert not steadiness(trainee, case)["measurable"]
    late = trainee.upload(case, hold(20, rate=1000), stream="hand", part=2)
    work(kind="signals")
    assert steadiness(trainee, case)["waiting"]
    work()
    report = steadiness(trainee, case)
    found = report["figures"]["steadiness"]
    assert [micrometres(report), micrometres(report, "rms"), found["axis_rms"]["x"] * 1e6] == pytest.approx(
        [20] * 3, rel=0.02
    )
    assert (found["peak_hz"], report["only_holds"], report["source"]["person"]) == (9, True, trainee.person)

    early = trainee.upload(case, hold(60), stream="hand", part=1)
    work()
    assert micrometres(steadiness(trainee, case)) == pytest.approx(((20**2 + 60**2) / 2) ** 0.5, rel=0.03)
    assert micrometres(steadiness(trainee, case, start=2, end=8)) == pytest.approx(60, rel=0.02)
    assert micrometres(steadiness(trainee, case, start=22, end=28)) == pytest.approx(20, rel=0.02)
    assert "too short" in steadiness(trainee, case, start=2, end=3)["notice"]

    trainee.delete(f"recordings/{early['id']}/")
    trainee.change(f"recordings/{late['id']}/", offset=100)
    work()
    report = steadiness(trainee, case)
    assert micrometres(report) == pytest.approx(20, rel=0.02)
    assert 100 < report["figures"]["steadiness"]["band_over_time"]["start"] < 105
    trainee.delete(f"recordings/{late['id']}/")
    assert not steadiness(trainee, case)["measurable"]
    assert steadiness_over_time(trainee.member, trainee.person) == []


def test_a_slow_stream_or_a_fault_gives_no_number_and_leaves_the_case_ready(trainee, procedure, work, monkeypatch):
    slow = add_hold(trainee, procedure, hold(rate=30))
    work()
    monkeypatch.setattr("apps.recordings.work.resample_motion", lambda motion: 1 / 0)
    unlucky = add_hold(trainee, procedure, hold())
    work()
    for case, reason in [(slow, "too slow to measure tremor"), (unlucky, "fault on the server")]:
        for report in (steadiness(trainee, case), steadiness(trainee, case, start=0, end=10)):
            assert reason in report["notice"]
            assert report["figures"] is None
        assert trainee.read(f"cases/{case['id']}/")["status"] == "ready"


def test_a_moving_task_has_no_overall_rms_until_it_is_corrected(trainee, procedure, work):
    case = add_hold(trainee, procedure, hold(speed=5))
    path = f"cases/{case['id']}/steadiness/"
    work()
    report = steadiness(trainee, case)
    assert micrometres(report) == pytest.approx(20, rel=0.02)
    assert (report["figures"]["steadiness"]["rms"], report["only_holds"]) == (None, False)
    assert micrometres(steadiness(trainee, case, start=1, end=9, task="holding"), "rms") == pytest.approx(20, rel=0.02)
    assert trainee.change(path, task="holding")["figures"] is None
    work()
    assert micrometres(steadiness(trainee, case), "rms") == pytest.approx(20, rel=0.02)
    trainee.change(path, task=None)
    work()
    assert steadiness(trainee, case)["figures"]["steadiness"]["moving"]
    for query in [{"start": 3}, {"start": 5, "end": 5}, {"start": "nan", "end": 5}, {"task": "moving"}]:
        assert trainee.get(path, query).status_code == 400
    assert trainee.patch(path, {"condition": "braced", "task": "moving", "side": "left"}).status_code == 400
    assert steadiness(trainee, case)["condition"] == ""


def test_each_person_has_their_own_time_and_nobodys_is_not_compared(trainee, faculty, procedure, work):
    case = add_hold(faculty, procedure, hold(10), participants=[trainee.person, faculty.person])
    faculty.upload(case, hold(50), stream="hand")
    work()
    assert steadiness(trainee, case)["figures"]["comparisons"] is None
    ranges = [{"person": faculty.person, "start": 0, "end": 15}, {"person": trainee.person, "start": 20, "end": 40}]
    faculty.put(f"cases/{case['id']}/operators/", {"ranges": ranges})
    work()
    assert micrometres(steadiness(trainee, case)) == pytest.approx(50, rel=0.02)
    assert micrometres(steadiness(trainee, case, start=5, end=30)) == pytest.approx(50, rel=0.02)
    assert micrometres(steadiness(faculty, case)) == pytest.approx(10, rel=0.02)
    assert micrometres(steadiness(faculty, case, person=trainee.person)) == pytest.approx(50, rel=0.02)
    assert steadiness(trainee, case, person=faculty.person)["figures"] is None
    assert steadiness(trainee, case, start=0, end=10)["figures"] is None
    assert trainee.post("tremor-models/", {"case": case["id"], "person": faculty.person}).status_code == 400
    assert steadiness_over_time(trainee.member, faculty.person) == []
    nobodys = steadiness(trainee, case, start=15, end=20)
    assert (nobodys["source"]["person"], nobodys["figures"]["comparisons"]) == (None, None)


@pytest.fixture
def reference(admin, procedure):
    def add(name, content, condition="", dominant_hand="right", **options):
        people = Person.objects.filter(organization=admin.member.organization)
        person = people.get_or_create(organization=admin.member.organization, name=name, dominant_hand=dominant_hand)[0]
        return add_hold(admin, procedure, content, condition, participants=[person.pk], is_reference=True, **options)

    return add


def test_comparisons_use_like_conditions_and_never_the_trainees_own_reference(
    trainee, faculty, procedure, reference, work, django_assert_max_num_queries
):
    reference("A", hold(10), "braced")
    reference("A", hold(14), "Braced ")
    reference("B", hold(12), "braced")
    reference("C", hold(40), "unbraced")
    reference("D", hold(1), "braced", stream="robot")
    reference("E", hold(2, speed=5), "braced")
    first = add_hold(trainee, procedure, hold(40), "braced", date="2026-01-01")
    faculty.change(f"cases/{first['id']}/", is_reference=True)
    closed = add_hold(trainee, procedure, hold(30), "Eyes-closed", date="2026-01-08")
    case = add_hold(trainee, procedure, hold(20), "braced", date="2026-01-08")
    add_hold(trainee, procedure, hold(5), "braced", date="2026-01-08")
    work()

    with django_assert_max_num_queries(17):
        found = steadiness(trainee, case)["figures"]["comparisons"]
    usual = found["reference"]["band_rms"]
    assert [usual[name] * 1e6 for name in ("low", "median", "high")] == pytest.approx([10, 12, 14], rel=0.02)
    assert usual["verdict"] == "less steady"
    assert "3 reference cases by 2 other people, in the same condition" in found["reference"]["basis"]
    assert [one["case"] for one in found["earlier"]["sessions"]] == [first["id"], case["id"]]
    assert "50% less" in found["earlier"]["text"]
    assert [one["condition"] for one in found["conditions"]["sessions"]] == ["braced", "eyes closed"]

    unmatched = steadiness(trainee, closed)["figures"]["comparisons"]["reference"]
    assert (unmatched["cases"], unmatched["people"], unmatched["same_condition"]) == (4, 3, False)


def test_a_hand_meets_only_its_like(trainee, procedure, reference, work):
    both = ("left", "right")
    expert = reference("Left-handed", hold(10, sides=both), dominant_hand="left")
    case = add_hold(trainee, procedure, hold(20, sides=both))
    robot = add_hold(trainee, procedure, hold(2, sides=both), stream="robot")
    work()
    assert "dominant hand" in steadiness(trainee, case)["figures"]["comparisons"]["no_reference"]
    trainee.change(f"people/{trainee.person}/", dominant_hand="right")
    for query, own, theirs in [({}, 40, 10), ({"side": "left"}, 20, 20)]:
        report = steadiness(trainee, case, **query)
        median = report["figures"]["comparisons"]["reference"]["band_rms"]["median"] * 1e6
        assert (micrometres(report), median) == pytest.approx((own, theirs), rel=0.02)
    assert "robot scales" in steadiness(trainee, robot)["figures"]["comparisons"]["no_reference"]
    assert steadiness(trainee, expert)["figures"]["comparisons"] is None
