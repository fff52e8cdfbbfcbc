"""Finding a case by what another system knows of it."""

from functools import partial

from tests.samples import straight_line


def test_a_repeated_external_id_names_its_case_to_those_who_may_see_it(faculty, trainee):
    first = faculty.create("cases/", external_id="OR-1")
    again = faculty.post("cases/", {"external_id": "OR-1"})
    assert (again.status_code, again.json()["case"]) == (409, first["id"])
    assert faculty.read(again["Location"]) == first
    hidden = trainee.post("cases/", {"external_id": "OR-1"})
    assert (hidden.status_code, "case" in hidden.json(), hidden.has_header("Location")) == (409, False, False)


def test_of_several_at_once_one_gets_the_external_id_and_the_others_its_case(new_user, together):
    users = [new_user(f"recorder{number}", "faculty") for number in range(4)]
    answers = together(*(partial(user.post, "cases/", {"external_id": "OR-1"}) for user in users))
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    assert len({answer.json().get("case") or answer.json()["id"] for answer in answers}) == 1


def test_the_filters_find_exactly_their_cases(faculty, work):
    names = ("empty", "ready", "attention", "processing")
    cases = {name: faculty.create("cases/", external_id=name) for name in names}
    recording = faculty.upload(cases["ready"], straight_line())
    faculty.upload(cases["attention"], b"nothing to read")
    work()
    faculty.upload(cases["processing"], straight_line())

    def found(**query):
        return {case["external_id"] for case in faculty.list("cases/", **query)}

    for name in names:
        assert found(status=name) == found(external_id=name) == {name}
    assert found(ids=f"{cases['empty']['id']},{cases['ready']['id']}") == {"empty", "ready"}
    assert found(created_from=cases["attention"]["created_at"]) == {"attention", "processing"}
    assert found(created_before=cases["ready"]["created_at"]) == {"empty"}
    assert found(external_id="") == found(external_id=" ") == found(ids="") == found(external_id="READY") == set()
    assert [row["id"] for row in faculty.list("recordings/", case_external_id="ready")] == [recording["id"]]
    assert faculty.list("recordings/", case_external_id="") == []
