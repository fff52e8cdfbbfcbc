import random

import pytest

from ml.segmentation.holding_out import split_cases


def split(*people):
    found = split_cases({number: set(own) for number, own in enumerate(people)})
    return found and (found.by, found.held_out, found.taught)


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        (["A"], None),
        (["A", "B", "C"], ("performers", [0], [1, 2])),
        (["A", "A", "A", "B"], ("performers", [3], [0, 1, 2])),
        (["A", "A", "A"], ("cases", [0], [1, 2])),
        (["", "", ""], ("cases", [0], [1, 2])),
        (["A", "AB", "", "B", "C", "C"], ("performers", [0], [3, 4, 5])),
        (["A", "B", "", "", ""], ("cases", [0], [1, 2, 3, 4])),
    ],
)
def test_performers_are_held_out_where_enough_is_left_to_learn_from(people, expected):
    assert split(*people) == expected


def test_nobody_who_is_held_out_can_be_in_a_case_that_is_learnt_from():
    draw = random.Random(0)
    for _ in range(300):
        people = [draw.sample("ABCDEF", draw.choice([0, 1, 1, 1, 2])) for _ in range(draw.randint(2, 20))]
        by, held_out, taught = split(*people)
        assert held_out
        assert not set(held_out) & set(taught)
        assert 2 * len(taught) >= len(people)
        if by == "performers":
            assert all(people[one] and people[other] for one in held_out for other in taught)
            assert not any(set(people[one]) & set(people[other]) for one in held_out for other in taught)
