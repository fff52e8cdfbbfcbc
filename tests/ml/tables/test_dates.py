from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.errors import BadInputError
from ml.tables.dates import parse_dates

FORMS = ["%Y-%m-%d", "%Y%m%d", "%Y-%m-%dT09:30:00Z", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y 9:30 AM"]


def read(*cells, heading=""):
    return [str(day) for day in parse_dates(dict(enumerate(cells, 2)), heading).values()]


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.sampled_from(FORMS))
def test_a_date_that_reads_one_way_is_read(day, form):
    assert read(day.strftime(form)) == [str(day)]


def test_spreadsheets_count_days_from_1900():
    assert read("45352", "1st Sept 2024") == ["2024-03-01", "2024-09-01"]


def test_another_row_or_the_heading_says_which_comes_first():
    assert read("01/02/2024", "13/02/2024") == ["2024-02-01", "2024-02-13"]
    assert read("1/2/24", "2/13/24") == ["2024-01-02", "2024-02-13"]
    assert read("01/02/2024", heading="Date (DD/MM/YYYY)") == ["2024-02-01"]
    assert read("01/02/2024", heading="date mm-dd-yyyy") == ["2024-01-02"]
    assert read("02/02/2024") == ["2024-02-02"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["2024-05-05", "01/02/2024"], 'Row 3: "01/02/2024" could be 2024-02-01 or 2024-01-02'),
        (["13/02/2024", "02/13/2024"], "Row 2 has the day first.*row 3 the month"),
        (["2024-02-30"], "not a date"),
        (["24-03-01"], "not a date"),
        (["2024"], "not a date"),
        (["March 2024"], "not a date"),
    ],
)
def test_a_date_is_never_guessed(cells, message):
    with pytest.raises(BadInputError, match=message):
        read(*cells)
