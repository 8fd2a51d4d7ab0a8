import pytest

from xcoref.core.records.document import Article
from xcoref.core.records.intake import left_out
from xcoref.reading import read_topic
from xcoref.reading.language import other_language

GERMAN = "Die Regierung hat den Hafen für das Schiff gesperrt, und die Opposition ist nicht einverstanden."
OPENING = (
    "The dam held on Tuesday and nobody was hurt, the mayor said. She praised the engineers who built it. "
)


def statuses(topic):
    return {entry.doc: (entry.status, entry.used) for entry in topic.intake}


@pytest.fixture
def mixed(stories):
    wire = "\n\n".join(["A local headline", *stories[0].replace("Tuesday", "Monday").split("\n\n")[1:-2]])
    return [
        Article("first", stories[0], outlet="Post"),
        Article("other", stories[1], outlet="Post"),
        Article("twice", stories[0].replace("\n\n", "\n"), outlet="POST"),
        Article("wire", wire, outlet="Times"),
        Article("stub", OPENING + "Subscribe now to continue reading.", outlet="Times"),
        Article("german", GERMAN, outlet="Blatt"),
        Article("blank", " \n", outlet="Times"),
    ]


def test_wire_copy_and_stubs_stay_as_their_outlets_wording(mixed):
    topic = read_topic(mixed)
    assert statuses(topic) == {
        "first": ("read", True),
        "other": ("read", True),
        "twice": ("duplicate", False),
        "wire": ("duplicate", True),
        "stub": ("paywalled", True),
        "german": ("not-english", False),
        "blank": ("empty", False),
    }
    assert "'first'" in topic.intake[3].detail
    assert [entry.doc for entry in left_out(topic.intake)] == ["german", "blank"]
    assert statuses(read_topic(mixed[::-1])) == statuses(topic)


def test_keep(mixed):
    assert [a.id for a in read_topic(mixed, keep="clean").articles] == ["first", "other"]
    assert [a.id for a in read_topic(mixed, keep="all").articles] == [a.id for a in mixed[:-1]]


def test_a_shared_quotation_makes_no_duplicate(stories):
    quotation = stories[4][:900]
    assert {e.status for e in read_topic([text + quotation for text in stories[:4]]).intake} == {"read"}


def test_a_copy_is_found_among_many_articles_with_the_same_boilerplate():
    footer = "Write to the editor of the paper at the office in the town hall."
    texts = [" ".join(f"the w{n}x{i} of" for i in range(30)) + footer for n in range(300)]
    topic = read_topic([*texts, texts[250][20:]])
    assert [(e.doc, e.detail[-10:]) for e in topic.intake if e.status != "read"] == [
        ("text-301", "'text-251'")
    ]


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("Already a subscriber? Log in.", "paywalled"),
        ("This article is for subscribers only.", "paywalled"),
        ("To continue reading, please sign in.", "paywalled"),
        ("The council… [+2310 chars]", "paywalled"),
        ("The council said that...", "paywalled"),
        ("\n\nSubscribe to continue", "paywalled"),
        ("\n\nRead more »", "paywalled"),
        ("Pupils should read more", "read"),
        ("Subscribe to our newsletter.", "read"),
        ("Residents must register by Friday to keep their permits.", "read"),
        ("The paper has 9,000 subscribers.", "read"),
    ],
)
def test_paywalls(ending, status):
    assert read_topic([OPENING + ending]).intake[0].status == status


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        "Le gouvernement a fermé le port lundi, et les passagers sont restés sur le navire pour la nuit.",
        "El gobierno cerró el puerto el lunes y los pasajeros se quedaron en el barco por la noche.",
        "Правительство закрыло порт в понедельник, сообщает Reuters.",
        "政府周一关闭了港口，乘客们在船上过夜。",
        "Chính phủ đã đóng cửa cảng vào thứ Hai và hành khách ở lại trên tàu qua đêm. " * 3,
    ],
)
def test_other_languages(text):
    assert other_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "Hi",
        "🙂 42",
        "Trump meets Kim",
        "word " * 500,
        "Real Madrid 2, Deportivo de La Coruña 1. Scorers: De la Cruz, El Haddadi, Van der Vaart.",
        "Xi (习近平) met Putin (Путин).",
        f"The minister was blunt, and he said it in German: “{GERMAN}” That was the end of the talks.",
        "MAYOR QUITS AS DAM FAILS; TOWN FLOODED",
        "“We can’t keep it open,” Zoë Müller said on Monday. The café’s rent is high.".replace(" ", "\u00a0"),
    ],
    ids=range(9),
)
def test_short_or_odd_english_is_english(text):
    assert other_language(text) is None
