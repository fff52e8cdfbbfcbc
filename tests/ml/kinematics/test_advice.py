import subprocess
import sys
from dataclasses import replace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.validity import TASKS, correlate, matches, rated_trials
from ml.kinematics.advice import Advice, Attempt, advise
from ml.kinematics.jigsaws import derive_maneuvers, find_trials
from ml.kinematics.measures import MEASURES, OCCURRENCES
from ml.kinematics.metrics import measure_performance
from ml.kinematics.performance import HandMetrics, Metrics, Occurrence, Performance
from ml.kinematics.reading import read_motion
from ml.segmentation.labels import read_labels
from ml.simulation.suturing import simulate_trial

HAND = HandMetrics(0.1, 0.3, 2.0, 2, 4, -1.6, -6.0)


def step(label="needle transfer", seconds=4.0, *, left=None, right=None, complete=True, **metrics):
    hands = {"left": replace(HAND, **left or {}), "right": replace(HAND, **right or {})}
    return Occurrence(label, 0, seconds, replace(Metrics(seconds, hands, 0.5, 0, 0.1), **metrics), complete)


def attempt(*steps, name="me", hand="right", case=None):
    """The steps one after another, each starting at a multiple of 100 s."""
    placed = [replace(one, start=100 * index, end=100 * index + one.end) for index, one in enumerate(steps)]
    whole = step().metrics if not steps or steps[0].metrics.hands else steps[0].metrics
    return Attempt(Performance(whole, placed, all(one.complete for one in steps)), hand, name, case or name)


def timed(*seconds, **options):
    return [attempt(step(seconds=one), name=f"expert {index}", **options) for index, one in enumerate(seconds)]


def alike(*steps, count=3, **options):
    return [attempt(*steps, name=f"expert {index}", **options) for index in range(count)]


def test_a_slow_maneuver_is_told_in_plain_words_with_what_it_rests_on():
    references = [*timed(3, 4, 5), attempt(step(), name="expert 0", case="again")]
    advice = advise(attempt(step(seconds=9.1)), references)
    (finding,) = advice.work_on
    assert finding.text == "Needle transfer took you 9.1 s; the reference takes 3 to 5 s."
    assert (finding.value, finding.reference_low, finding.reference_high, finding.unit) == (9.1, 3, 5, "s")
    assert (finding.cases, finding.people) == (advice.reference_cases, advice.reference_people) == (4, 3)
    assert advice.next_step is None


def test_the_moment_is_the_worst_occurrence():
    advice = advise(attempt(step(seconds=4), step(seconds=20), step(seconds=6)), alike(step(), step(), step()))
    assert (advice.work_on[0].start, advice.work_on[0].end) == (100, 120)
    assert advice.work_on[0].text.endswith("10 s on average; the reference takes 4 s. The longest took 20 s.")


def test_the_one_occurrence_at_the_references_pace_is_praised():
    rough = {"pause_share": 0.5, "both_hands_share": 0.1, "repeated_attempts": 1}
    own = attempt(step(seconds=20, **rough), step(seconds=4, **rough))
    (praise,) = advise(own, alike(step(), step())).went_well
    assert (praise.start, praise.text) == (
        100,
        "Your quickest “needle transfer” took 4 s; the reference takes 4 s.",
    )


@pytest.mark.parametrize(
    ("change", "metric", "words"),
    [
        (
            {"left": {"path_length_m": 0.25}},
            "path_length_m",
            "left hand travelled 25 cm; the reference needs 10 cm",
        ),
        ({"right": {"wrist_rotation_rad": 3.1416}}, "wrist_rotation_rad", "right hand turned through 180°"),
        ({"right": {"grip_actions": 6}}, "grip_actions", "jaws 6 times; the reference does so twice"),
        ({"right": {"movements": 9}}, "movements", "made 9 separate movements"),
        ({"left": {"sparc": -2.5}}, "sparc", "left hand moved in fits and starts"),
        ({"pause_share": 0.4}, "pause_share", "paused for 40% of the time; the reference pauses for 10%"),
        ({"both_hands_share": 0.1}, "both_hands_share", "together for 10% of the active time"),
        ({"repeated_attempts": 1}, "repeated_attempts", "earlier step once; the reference does not"),
    ],
)
def test_each_fault_alone_gives_its_own_finding(change, metric, words):
    (finding,) = advise(attempt(step(**change)), alike(step())).work_on
    assert finding.metric == metric
    assert words in finding.text


def test_extra_occurrences_are_a_finding_and_their_short_times_no_virtue():
    advice = advise(attempt(*[step(seconds=3)] * 5), alike(step(), step()))
    assert [one.text for one in advice.work_on] == [
        "Needle transfer came up 5 times; in the reference it comes up twice."
    ]
    assert "duration_s" not in [one.metric for one in advice.went_well]


def test_a_measure_that_does_not_go_with_ratings_does_not_lead_however_far_out():
    own = attempt(step("a", 60, pause_share=0.95), step("b", 5.1))
    found = advise(own, alike(step("a", 60), step("b", 4))).work_on
    assert [(one.metric, one.weak) for one in found] == [("duration_s", False), ("pause_share", True)]


def test_each_measures_weight_is_what_jigsaws_ratings_show(datasets):
    tasks = [rated_trials(datasets / "jigsaws" / task) for task in TASKS]
    found = {measure: correlate(measure, tasks) for measure in (*MEASURES, OCCURRENCES)}
    assert {measure.metric: one.rho for measure, one in found.items() if not matches(measure, one)} == {}


def test_findings_are_distinct():
    laboured = step("a", 12, right={"path_length_m": 0.3, "movements": 12, "wrist_rotation_rad": 6})
    own = attempt(laboured, step("b", both_hands_share=0.2), step("c", pause_share=0.3))
    found = advise(own, alike(step("a"), step("b"), step("c"))).work_on
    assert found[-1].label == "c"
    assert {one.label for one in found} == {"a", "b", "c"}


@pytest.mark.parametrize("seconds", [3, 7, 7.5])
def test_a_case_within_the_references_spread_gets_praise_and_no_fault(seconds):
    advice = advise(attempt(step(seconds=seconds)), timed(3, 5, 7))
    assert advice.work_on == []
    assert advice.went_well
    assert "Nothing in this case falls clearly short" in advice.next_step
    assert ("took you" in advice.next_step) == (seconds >= 7)


def test_one_reference_case_that_went_badly_excuses_nothing():
    (finding,) = advise(attempt(step(seconds=25)), timed(8, 9, 10, 11, 40)).work_on
    assert (finding.reference_low, finding.reference_high) == (8, 11)


def test_a_fragment_is_not_praised():
    assert advise(attempt(step(seconds=0.5)), timed(4, 5, 6)).went_well == []


def test_dominant_hand_is_compared_with_dominant_hand():
    references = alike(step(right={"path_length_m": 0.3}))
    assert advise(attempt(step(left={"path_length_m": 0.3}), hand="left"), references).work_on == []
    (finding,) = advise(attempt(step(right={"path_length_m": 0.3}), hand="left"), references).work_on
    assert "your right hand travelled 30 cm; the reference needs 10 cm" in finding.text


@pytest.mark.parametrize(("mine", "theirs"), [(None, "right"), ("right", None)])
def test_an_unknown_dominant_hand_is_not_guessed(mine, theirs):
    references = alike(step(right={"path_length_m": 0.3}), hand=theirs)
    mirrored = advise(attempt(step(left={"path_length_m": 0.3}), hand=mine), references)
    assert mirrored.work_on == []
    assert "dominant hand" in mirrored.next_step
    (finding,) = advise(attempt(step(left={"path_length_m": 0.9}), hand=mine), references).work_on
    assert "your two hands travelled 100 cm; the reference needs 40 cm" in finding.text


def test_own_cases_are_never_reference():
    own = attempt(step(seconds=20))
    references = [
        *timed(4, 5),
        attempt(step(), name="me", case="earlier"),
        attempt(step(), name="teacher", case="earlier"),
        attempt(step(), name="teacher", case=own.case),
    ]
    advice = advise(own, references)
    assert (advice.work_on, advice.went_well, advice.reference_cases) == ([], [], 2)
    assert "at least 3 reference cases by other people, and this procedure has 2" in advice.next_step


def test_three_people_in_one_case_are_one_case():
    assert advise(attempt(step(seconds=20)), timed(4, 5, 6, case="shared")).work_on == []


def test_a_label_needs_three_reference_cases_of_its_own():
    references = [*timed(4, 5), attempt(step("other"), name="third")]
    advice = advise(attempt(step(seconds=20)), references)
    assert advice.work_on == []
    assert "None of this case's maneuvers" in advice.next_step


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([], "needs this case's maneuver timeline"),
        ([step(seconds=20, complete=False)], "who operated when"),
        ([step(seconds=20, left={"tracked_share": 0.3}, right={"tracked_share": 0.3})], "not recorded"),
    ],
)
def test_with_nothing_to_compare_the_next_step_says_why(steps, words):
    advice = advise(attempt(*steps), timed(3, 4, 5))
    assert (advice.work_on, advice.went_well) == ([], [])
    assert words in advice.next_step


def test_references_without_a_timeline_do_not_count():
    advice = advise(attempt(step()), alike(count=4))
    assert advice.reference_cases == 0
    assert "has 4, but none with a usable timeline" in advice.next_step


def test_a_hand_that_dropped_out_gives_no_finding():
    own = attempt(step(left={"tracked_share": 0.6, "movements": 30}, pause_share=0.9, both_hands_share=0))
    assert advise(own, alike(step())).work_on == []


def test_video_alone_is_compared_on_time():
    advice = advise(attempt(step(seconds=9, hands={}, both_hands_share=None, pause_share=None)), timed(3, 4, 5))
    assert [one.metric for one in advice.work_on] == ["duration_s"]
    assert "kinematics" in advice.next_step


@given(st.text(min_size=1))
def test_any_label_stays_text(label):
    (finding,) = advise(attempt(step(label, pause_share=0.9)), alike(step(label))).work_on
    assert f"“{label}”" in finding.text


def simulated(seed, skill, hand="right"):
    trial = simulate_trial(seed, skill, left_handed=hand == "left")
    performance = measure_performance(trial.motion, maneuvers=trial.maneuvers, gestures=trial.gestures)
    return Attempt(performance, hand, str(seed), str(seed))


@pytest.fixture(scope="module")
def experts():
    return [simulated(1000 + index, 0.9 + 0.02 * index) for index in range(5)]


@given(seed=st.integers(0, 999), skill=st.floats(0, 1))
def test_advice_on_simulated_trials_is_supported_and_the_same_for_either_hand(experts, seed, skill):
    advice = advise(simulated(seed, skill), experts)
    assert msgspec.json.decode(msgspec.json.encode(advice), type=Advice) == advice
    assert len(advice.work_on) == 3 or skill > 0.5
    assert advice.work_on or advice.next_step
    assert not any(one.reference_low <= one.value <= one.reference_high for one in advice.work_on)
    mirrored = advise(simulated(seed, skill, "left"), experts)
    assert [one.title for one in mirrored.work_on] == [one.title for one in advice.work_on]


def test_low_rated_jigsaws_trials_get_things_to_work_on(datasets):
    trials = find_trials(datasets / "jigsaws" / "Suturing").trials
    trials = sorted((one for one in trials if one.kinematics and one.rating), key=lambda one: -one.rating.total)

    def measured(trial):
        gestures = read_labels(trial.transcription)
        motion = read_motion(trial.kinematics)
        performance = measure_performance(motion, maneuvers=derive_maneuvers(gestures), gestures=gestures)
        return Attempt(performance, "right", trial.performer, trial.name)

    references = [measured(trial) for trial in trials[:10]]
    counts = [len(advise(measured(trial), references).work_on) for trial in trials[-10:]]
    assert sum(count == 3 for count in counts) > len(counts) / 2


def test_advice_loads_no_heavy_library():
    code = "import sys, ml.kinematics.advice; print(*{'scipy', 'torch', 'polars'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
