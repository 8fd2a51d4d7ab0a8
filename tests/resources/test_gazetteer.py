import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import ResourceError
from xcoref.resources import gazetteer as module
from xcoref.resources.gazetteer import TABLE, NoLinker, Place, load_gazetteer

gazetteer = load_gazetteer()


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("United States", "US|U.S.|U.S|U. S.|u.s.|the U.S.’s|America|The United States'|UNITED STATES"),
        ("United Kingdom", "UK|Britain|Great Britain|BRITAIN|Britain's"),
        ("Ivory Coast", "Côte d’Ivoire|Cote d'Ivoire"),
        ("Saint Lucia", "St. Lucia|St Lucia"),
        ("Trinidad and Tobago", "Trinidad & Tobago"),
        ("Iran", "Iran.|iran|Islamic Republic of Iran"),
        ("European Union", "EU|E.U.|the European Union"),
        ("United Nations", "UN|U.N."),
        ("Federal Bureau of Investigation", "FBI|F.B.I."),
        ("Bill Clinton", "Bill Clinton|William Jefferson Clinton"),
        ("French", "French|Frenchmen"),
    ],
)
def test_spellings_share_a_page(title, names):
    names = names.split("|")
    assert {n: page.title for n, page in gazetteer.lookup(names).items()} == dict.fromkeys(names, title)


@pytest.mark.parametrize(
    ("name", "country", "relation"),
    [
        ("Georgia", "Georgia", "country"),
        ("Singapore", "Singapore", "country"),
        ("Russia", "Russia", "country"),
        ("South Sudan", "South Sudan", "country"),
        ("Iranians", "Iran", "demonym"),
        ("Indian", "India", "demonym"),
        ("Nigerien", "Niger", "demonym"),
        ("Nigerian", "Nigeria", "demonym"),
        ("Washington", "United States", "capital"),
        ("Kiev", "Ukraine", "capital"),
        ("Abuja", "Nigeria", "capital"),
        ("Elysee", "France", "seat"),
        ("the Kremlin", "Russia", "seat"),
        ("Pentagon", "United States", "institution"),
        ("NASA", "United States", "institution"),
        ("Knesset", "Israel", "institution"),
        ("Calif.", "United States", "region"),
        ("Ga.", "United States", "region"),
        ("Garden State", "United States", "region"),
        ("Xinjiang", "China", "region"),
        ("São Paulo", "Brazil", "city"),
        ("Salvador", "Brazil", "city"),
        ("Central Americans", "", "area"),
    ],
)
def test_places(name, country, relation):
    assert gazetteer.place(name) == Place(gazetteer.search(name).title, country, relation)


@pytest.mark.parametrize(
    "name",
    ["us", "Us", "un", "Un", "who", "Who", "turkey", "polish", "Miss", "OR", "Union", "States", "", "the"],
)
def test_common_words_have_no_page(name):
    assert gazetteer.lookup([name]) == {}


@pytest.mark.parametrize("name", ["North", "South", "Clinton", "NATO", "Soviet Union", "Republican Party"])
def test_other_names_are_no_places(name):
    assert gazetteer.place(name) is None


@pytest.mark.parametrize("surname", ["Johnson", "Roosevelt", "Steele"])
def test_a_bare_surname_is_ambiguous_and_never_guessed(surname):
    assert gazetteer.lookup([surname])[surname].ambiguous
    assert gazetteer.search(surname) is None


def test_a_recent_leader_owns_a_rare_surname():
    page = gazetteer.search("Mandela")
    assert page.title == "Nelson Mandela" and "South African" in page.summary


@pytest.mark.parametrize(
    "pair",
    [
        "Mexico/Mexicans",
        "Democrats/Democratic",
        "GOP/Republican",
        "Texan/Texas",
        "Muslim/Islamic",
        "UK/London",
    ],
)
def test_related_names(pair):
    a, b = pair.split("/")
    assert gazetteer.related(a, b) and gazetteer.related(b, a)


@pytest.mark.parametrize(
    "pair",
    ["Democrats/Republicans", "Mexican/American", "German/French", "North Korean/Seoul", "Zzyzx/Zzyzx"],
)
def test_unrelated_names(pair):
    assert not gazetteer.related(*pair.split("/"))


def test_every_place_names_a_country_page_and_titles_are_unique():
    pages = [row.split("\t") for row in gazetteer._pages]
    assert len({title for title, *_ in pages}) == len(pages)
    for country in {country for _, kind, country, _ in pages if kind in module.RELATIONS and kind != "area"}:
        assert gazetteer.place(country) == Place(country, country, "country")


@given(st.text(max_size=12))
def test_any_text_may_be_asked_about(name):
    assert set(gazetteer.lookup([name])) <= {name}
    assert NoLinker().lookup([name]) == {} and NoLinker().search(name) is None


def test_a_damaged_table_gets_a_remedy(tmp_path, monkeypatch):
    (tmp_path / "cut.gz").write_bytes(TABLE.read_bytes()[:1000])
    monkeypatch.setattr(module, "TABLE", tmp_path / "cut.gz")
    with pytest.raises(ResourceError, match="reinstall"):
        load_gazetteer.__wrapped__()
