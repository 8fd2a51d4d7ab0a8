"""Codebooks as people hold them, and edits of a codebook."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from xcoref import Codebook, InputError
from xcoref.study.codebook import as_codebook

BOOK = Codebook({"Réfugiés": ["refugee", "asylum seeker"], "Wall": "wall"}, {"Wall": "sea wall"})
PLAIN = Codebook({"Exiles": ["refugee*", "asylum seeker"], "Wall": "wall"})
QDC = '<CodeBook xmlns="urn:QDA-XML:codebook:1.0"><Codes>{}</Codes></CodeBook>'


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Codebook.read(tmp_path / name)

    return read


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path / "book.xlsx")
    return as_codebook(path / "book.xlsx")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("concept,include,exclude\nRéfugiés,refugee|asylum seeker,\nWall,wall,sea wall\n", "utf-8"),
        (
            "Ours\r\nInclude;Concept;Exclude;Note\r\n"
            "refugee | asylum  seeker|;Réfugiés\r\nwall;Wall;sea wall;x",
            "cp1252",
        ),
        (
            "concept\tinclude\texclude\nRéfugiés\trefugee\n\tasylum seeker\nWall\twall\nwall\t\tsea wall",
            "utf-16",
        ),
        (
            "Code,Terms,Synonyms,Terms to exclude\nRéfugiés,refugee,asylum seeker\nWall,wall,,sea wall",
            "utf-8",
        ),
        ("concept,include,include,Exlude\nRéfugiés,refugee,asylum seeker\nWall,wall,,sea wall", "utf-8"),
        ('Theme,Keywords,Do not include\nRéfugiés,"refugee, asylum seeker"\nWall,wall,sea wall', "utf-8"),
        ("Réfugiés,Wall,Wall (exclude)\nrefugee,wall,sea wall\nasylum seeker,,", "utf-8"),
        ('concept,query\nRéfugiés,refugee OR "asylum seeker"\nWall,wall NOT "sea wall"', "utf-8"),
        (
            "term,category,kind\nrefugee,Réfugiés,include\nasylum seeker,Réfugiés,include\n"
            "wall,Wall,include\nsea wall,Wall,exclude",
            "utf-8",
        ),
    ],
)
def test_a_table_with_exclusions(read, text, encoding):
    assert read("book.csv", text.encode(encoding)) == BOOK


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "concept,include,,\nExiles,refugee*,,asylum seeker\nWall,wall"),
        ("a.csv", "concept,include\nExiles,refugee*,asylum seeker\nWall,wall"),
        ("a.csv", "word,category\nrefugee*,Exiles\nwall,Wall\nasylum seeker,Exiles"),
        ("a.dicx", "DicTerm,Exiles,Wall\nrefugee*,X,\nasylum seeker,X,\nwall,,X"),
        ("a.dic", "%\n01\tExiles\n2 Wall\n%\nrefugee*\t1\nasylum seeker  1\nwall\t02\t\n"),
        ("a.cat", "Exiles\n\trefugee* (1)\n\tasylum seeker (1)\nWall\n\twall (1)\n"),
        ("a.cat", "Exiles\n  refugee*\n  asylum seeker\nWall\n  wall\n"),
        ("a.yml", "Exiles:\n  - refugee*\nWall: wall\nExiles: [asylum seeker]"),
        (
            "a.yaml",
            "concepts:\n- name: Exiles\n  terms: [refugee*, asylum seeker]\n- {name: Wall, terms: wall}",
        ),
        ("a.json", '{\n\t"Exiles": {"include": ["refugee*", "asylum seeker"]}, "Wall": ["wall"]}'),
        (
            "a.qdc",
            QDC.format(
                '<Code name="Exiles"><Description>Terms: refugee*, asylum seeker</Description></Code>'
                '<Code name="Wall"><Description>wall</Description></Code>'
            ),
        ),
    ],
)
def test_a_dictionary_is_read_without_a_remark(read, name, text):
    assert (book := read(name, text)) == PLAIN and not book.unread


@pytest.mark.parametrize(
    ("name", "text", "remark"),
    [
        ("a.csv", "Exiles,Wall\nrefugee*,wall\nasylum seeker", "a column for each of 2 concepts"),
        ("a.csv", "Exiles,refugee*,asylum seeker\nWall,wall", "a row for each of 2 concepts"),
        ("a.csv", "concept,include,Why\nExiles,refugee*|asylum seeker,ask\nWall,wall", "'Why': 'ask'"),
        ("a.csv", "concept,include,exclude,\nExiles,refugee*|asylum seeker,,ask\nWall,wall", "column 4"),
        ("a.dic", "%\n1 Exiles\n2 Wall\n%\nrefugee*\t1\nasylum seeker\t1\nwall\t2\n:)\t1", "':)"),
        ("a.dic", "%\n1 Exiles\n2 Wall\n3 Later\n%\nrefugee*\t1\nasylum seeker\t1\nwall\t2", "'Later'"),
        ("a.cat", "Exiles\n\trefugee* (1)\n\tasylum seeker (1)\nWall\n\twall (1)\n\t@X [A NEAR B] (1)", "@X"),
        ("a.yml", "Exiles: {note: ask, terms: [refugee*, asylum seeker]}\nWall: wall", "note: ask"),
        (
            "a.qdc",
            QDC.format(
                '<Code name="Exiles"><Description>People who have fled.</Description>'
                '<Code name="refugee*"/><Code name="asylum seeker"/></Code>'
                '<Code name="Wall"><Code name="wall"/></Code>'
            ),
            "People who have fled.",
        ),
    ],
)
def test_a_guess_and_a_cell_that_is_not_read_get_a_remark(read, name, text, remark):
    assert (book := read(name, text)) == PLAIN and remark in book.unread[0]


def test_a_concept_s_name_is_not_taken_for_a_heading(read):
    book = read("a.csv", "# Our terms\nIllegal entry,Social exclusion\ncrossing,outcast")
    assert book == Codebook({"Illegal entry": "crossing", "Social exclusion": "outcast"})


def test_a_nested_category_is_named_by_its_path(read):
    nested = Codebook({"People > Exiles": "refugee", "People > Guards": "no"})
    assert read("a.yml", "People:\n  Exiles: [refugee]\n  Guards: [no]") == nested
    assert read("a.cat", "People\n\tExiles\n\t\trefugee (1)\n\tGuards\n\t\tno (1)") == nested


def test_all_sheets_of_a_workbook_add_up(tmp_path):
    book = workbook(
        tmp_path,
        About=[["Read me first"]],
        People=[["concept", "include"], ["Réfugiés", "refugee|asylum seeker"]],
        Wall=[["include", "exclude"], ["wall", "sea wall"]],
        Old=[["concept", "include"], ["Wall", "fence"]],
    )
    assert book == BOOK and "'Read me first'" in book.unread[0] and "hidden sheets: 'Old'" in book.unread[1]


def test_a_sheet_for_each_concept(tmp_path):
    assert workbook(tmp_path, Exiles=[["refugee*"], ["asylum seeker"]], Wall=[["wall"]]) == PLAIN


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is not a codebook"),
        (
            "a.csv",
            "outlet,text\nPost,The mayor has closed the bridge. It will stay shut.",
            "is not a codebook",
        ),
        ("a.csv", "refugee,Exiles\nalien,Exiles\n", "has no header"),
        ("a.csv", "concpet,include\nWall,wall\n", "no column of concepts"),
        ("a.csv", "concept,stuff\nWall,wall\n", "no column of terms"),
        ("a.csv", "concept,include\n", "has no concept"),
        ("a.csv", "concept,include\n,wall\n", "row 2 has terms but no concept"),
        ("a.csv", "concept,include,exclude\nWall,,fence\n", "'Wall' has no term to include"),
        ("a.csv", "concept,include,exclude\nWall,wall,fence,dam\n", "row 2 has more cells"),
        ("a.csv", "concept,include\nWall,*\n", "no letter or digit"),
        ("a.csv", "concept,include\nWall," + "(a OR b) " * 20, "over 2,000 terms"),
        ("a.csv", b"PK\x03\x04 cut short", "XLSX"),
        ("a.dic", "2\nwall/S\nfence/S", "is not a LIWC dictionary"),
        ("a.dic", "%\n1 Wall\n%\nwall\t2", "line 4 gives 'wall' the category 2"),
        ("a.cat", "WALL (1)", "line 1 has a term but no category"),
        ("a.yml", "Wall: [wall", "not valid YAML or JSON at line 1"),
        ("a.yml", "Wall: &a [*a]", "nested too deeply"),
        ("a.yml", "- wall", "line 1 has a term but no concept"),
        ("a.qdc", "<CodeBook>", "is not a REFI-QDA codebook"),
    ],
)
def test_a_bad_file_is_refused_by_name(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"book\.csv: cannot read"):
        Codebook.read(tmp_path / "book.csv")


@pytest.mark.parametrize(
    ("cell", "terms"),
    [
        ('migrant OR "boat people" OR (alien)', ["migrant", "boat people", "alien"]),
        ("MIGRANT OR DO NOT CALL LIST", ["MIGRANT", "DO NOT CALL LIST"]),
        ("(bad OR mad) (dog|cat) OR rat", ["bad dog", "bad cat", "mad dog", "mad cat", "rat"]),
        ("migrant; refugee, alien", ["migrant", "refugee", "alien"]),
        ("Lund, Falk", ["Lund", "Falk"]),
        *((one, [one]) for one in ("Washington, D.C.", "Paris, Texas", "young, healthy adult", "1,000 cuts")),
        *((one, [one]) for one in ("child (alone)", "stop or search", '"love, actually"')),
    ],
)
def test_a_cell_is_read_as_query_tools_write_it(cell, terms):
    assert list(Codebook({"X": cell}).include["X"]) == terms


WORDS = st.text("aB1=+-@'\",; é", max_size=6).map(lambda text: text + "x")


@given(st.dictionaries(WORDS, st.lists(WORDS, min_size=1, max_size=3), min_size=1, max_size=3))
def test_a_saved_codebook_reads_back_and_replaces_no_file(tmp_path_factory, terms):
    book, path = Codebook(terms), tmp_path_factory.mktemp("book") / "book.csv"
    book.save(path)
    assert Codebook.read(path) == book
    with pytest.raises(InputError, match="exists already"):
        book.save(path)


def test_terms_and_concepts_are_added_and_removed():
    book = BOOK.with_terms("wall", "fence|sea wall").with_terms("Guards", "guard", "lifeguard")
    book = book.without_terms("Réfugiés", "refugee").renamed("Réfugiés", "Exiles")
    assert [list(row.values()) for row in book.rows()] == [
        ["Exiles", "asylum seeker", ""],
        ["Wall", "wall|fence|sea wall", ""],
        ["Guards", "guard", "lifeguard"],
    ]
    assert BOOK.without_concept("Wall").without_concept("Réfugiés") is None


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: BOOK.without_terms("Wall", "wall"), "would have no term"),
        (lambda: BOOK.without_terms("Wall", "dam"), "has no term 'dam'"),
        (lambda: BOOK.rejecting("Dam", "dam"), "has no concept 'Dam'"),
        (lambda: BOOK.renamed("Réfugiés", "wall"), "has a concept 'wall' already"),
        (lambda: BOOK.with_terms("Dam", " "), "has no term to include"),
    ],
)
def test_an_impossible_edit_is_refused(edit, cause):
    with pytest.raises(InputError, match=cause):
        edit()
