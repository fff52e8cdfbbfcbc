"""A participant marks what they did."""

import random

import pytest

from tests.samples import straight_line


@pytest.fixture
def path(trainee, case, work):
    trainee.upload(case, straight_line(20))
    work()
    return f"cases/{case['id']}/"


def mark(user, path, *stretches):
    return user.put(f"{path}operators/mine/", {"ranges": [{"start": start, "end": end} for start, end in stretches]})


def brief(ranges):
    return [(one["person_name"], one["start"], one["end"]) for one in ranges]


def test_feedback_follows_a_lone_trainees_marks(trainee, path, work):
    assert brief(mark(trainee, path, (5, 8), (2, 6), (18, 99)).json()["ranges"]) == [
        ("trainee", 2, 8),
        ("trainee", 18, 20),
    ]
    work()
    whole = trainee.read(f"{path}feedback/")["people"][0]["performance"]["whole"]
    assert whole["hands"]["left"]["path_length_m"] == pytest.approx(0.08, rel=0.02)


def test_each_second_stays_with_whoever_marked_it_first(trainee, faculty, path):
    faculty.change(path, participants=[trainee.person, faculty.person])
    owners, chance = {}, random.Random(1)
    for _ in range(25):
        user = chance.choice([trainee, faculty])
        stretches = [sorted(chance.sample(range(21), 2)) for _ in range(chance.randrange(3))]
        wanted = {second for start, end in stretches for second in range(start, end)}
        others = {second: person for second, person in owners.items() if person != user.person}
        owners = dict.fromkeys(wanted, user.person) | others

        reply = mark(user, path, *stretches).json()
        for field, expected in (("ranges", owners), ("contested", {k: others[k] for k in wanted & set(others)})):
            got = [(second, one["person"]) for one in reply[field] for second in range(*map(int, brief([one])[0][1:]))]
            assert got == sorted(expected.items())


def test_bad_marks_are_refused_and_change_nothing(trainee, faculty, path):
    mark(trainee, path, (1, 3))
    for user, stretches, cause in (
        (trainee, [(5, 4)], "must end after it starts"),
        (trainee, [(25, 30)], "after the case's end"),
        (trainee, [], "only participant"),
        (faculty, [(5, 6)], "Only a participant"),
    ):
        assert cause in mark(user, path, *stretches).json()["detail"]
    assert brief(trainee.read(f"{path}operators/")["ranges"]) == [("trainee", 1, 3)]
