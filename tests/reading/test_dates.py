import pytest

from xcoref.reading.dates import settle_dates
from xcoref.reading.records import Draft


def settled(*dates, order=None):
    drafts = [Draft(date=date) for date in dates]
    settle_dates(drafts, order)
    return [draft.date for draft in drafts], [note for draft in drafts for note in draft.notes]


@pytest.mark.parametrize(
    "written",
    [
        *["2024-03-14", "2024-03-14T23:30:00-05:00", "2024/3/14", "20240314", "20240314T101500Z"],
        *["14/03/2024", "3/14/24 10:15", "14.03.2024", "14. 3. 2024", "14-Mar-24", "14th of March 2024"],
        *["March 14, 2024 Thursday", "Mar. 14th, 2024", "Thu, 14 Mar 2024 10:15:00 GMT"],
        *["Thu Mar 14 10:15:00 +0000 2024", "Donnerstag, 14. März 2024", "jeudi 14 mars 2024"],
        *["45365", "45365.5", "1710411300", "1710411300000"],
    ],
)
def test_spellings(written):
    assert settled(written) == (["2024-03-14"], [])


def test_a_missing_day_is_not_made_up():
    assert settled("March 2024", "2024") == (["2024-03", "2024"], [])


def test_one_clear_date_settles_the_order_of_its_file():
    assert settled("03/04/2024", "25/04/2024")[0] == ["2024-04-03", "2024-04-25"]
    assert settled("03/04/2024", "04/25/2024")[0] == ["2024-03-04", "2024-04-25"]


def test_an_ambiguous_date_is_not_guessed():
    dates, (note,) = settled("03/04/2024", "05/04/2024", "04/04/2024")
    assert dates == ["", "", "2024-04-04"]
    assert "'03/04/2024'" in note and "--date-order" in note
    assert settled("03/04/2024", order="mdy") == (["2024-03-04"], [])


def test_mixed_orders_keep_the_dates_that_are_clear():
    assert settled("25/04/2024", "04/25/2024", "03/04/2024")[0] == ["2024-04-25", "2024-04-25", ""]


@pytest.mark.parametrize("written", ["yesterday", "2024-02-30", "31/31/2024", "14 March"])
def test_what_is_no_date_is_said(written):
    dates, (note,) = settled(written)
    assert dates == [""] and repr(written) in note


def test_a_year_of_two_digits_may_come_first():
    dates, (note,) = settled("21/05/03", "21/05/04")
    assert dates == ["", ""] and "--date-order dmy or ymd" in note
    assert settled("21/05/03", order="ymd") == (["2021-05-03"], [])
    assert settled("21/05/03", "21/05/99") == (["2003-05-21", "1999-05-21"], [])


@pytest.mark.parametrize("word", ["days", "today", "Monday", "and", "words", "Copyright", "EST", "noon"])
def test_a_word_that_is_no_month(word):
    assert settled(f"14 {word} 2024")[0] == [""]


@pytest.mark.parametrize(
    "written",
    ["0001-01-01T00:00:00Z", "01/01/0001", "Thu, 01 Jan 1970 00:00:00 GMT", "1969-12-31 19:00", "9999-12-31"],
)
def test_a_programs_placeholder_is_no_date(written):
    dates, notes = settled("2024-03-14", written)
    assert dates == ["2024-03-14", ""] and "no date" in notes[0]


def test_an_epoch_is_a_date_in_an_archive_of_its_time():
    assert settled("1970-01-01", "1970-02-17") == (["1970-01-01", "1970-02-17"], [])
