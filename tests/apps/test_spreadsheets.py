import csv
import io

from apps.core.spreadsheets import csv_response


def test_text_that_starts_like_a_formula_stays_text_and_numbers_stay_numbers():
    response = csv_response('Zoë "A".csv', ["=name", "value"], [["=1+1", -1.5], [" @SUM(A1)", None], ["a;=2", 3]])
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["'=name", "value"],
        ["'=1+1", "-1.5"],
        ["' @SUM(A1)", ""],
        ["a;=2", "3"],
    ]
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Zo%C3%AB%20%22A%22.csv"
