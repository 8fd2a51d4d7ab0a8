import csv
import io
import json

from xcoref.evaluation.tables import Change, Table, render

ROWS = [
    {"Text": "=1+1", "MUC R": 12.345678, "MUC F1": 50.0, "Change": Change(-0.01)},
    {"Text": "a|b <i> 5% \\input{x}\n$_", "MUC R": None, "MUC F1": 7.0, "Change": Change(1.26)},
]
TABLE = Table("scores", "Title", ROWS, ["The protocol."], {"protocol": {"mentions": "gold"}})


def test_text_groups_a_metrics_columns():
    lines = render([TABLE], "text").splitlines()
    assert lines[2].split() == ["MUC"]
    assert lines[3].split() == ["Text", "R", "F1", "Change"]
    assert lines[5].split() == ["=1+1", "12.3", "50.0", "+0.0"]
    assert lines[-1] == "The protocol."


def test_json_has_a_version_and_the_protocol():
    data = json.loads(render([TABLE], "json"))
    assert data["format_version"] == 1
    assert data["tables"][0]["protocol"] == {"mentions": "gold"}
    assert data["tables"][0]["rows"][0]["MUC R"] == 12.3457


def test_text_stays_text():
    first, second = csv.DictReader(io.StringIO(render([TABLE], "csv"), newline=""))
    assert (first["Text"], first["Change"], second["notes"]) == ("'=1+1", "-0.01", "The protocol.")
    assert r"| a\|b \<i\> 5% \\input{x} \$\_ |" in render([TABLE], "markdown")
    assert r"a\textbar{}b \textless{}i\textgreater{} 5\% \textbackslash{}input\{x\} \$\_ &" in render(
        [TABLE], "latex"
    )


def test_an_empty_table_says_so():
    empty = [Table("errors", "Errors", [])]
    assert "None." in render(empty, "text")
    assert "None." in render(empty, "markdown")
