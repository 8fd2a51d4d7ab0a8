"""Whether a text is in another language than English. Doubt counts for English."""

from __future__ import annotations

import re
from collections import Counter

_ENGLISH = (
    "the of and to that is was for with he she it they his her their has have had said by at from be been "
    "are were this which who not would will but or on as its"
)
# Frequent words that English does not have, except in names.
_OTHERS = {
    "German": "der die das und nicht ist den dem des mit von zu ein eine einen sich auf für auch nach im",
    "French": "le la les des du et est une un dans que qui pour pas sur au aux avec ce il elle de en",
    "Spanish": "el la los las del que en y una un por con para se su al es más como pero dijo de",
    "Italian": "il la di che è per una un con non del della dei gli le nel alla sono ha anche da si e",
    "Portuguese": "o os que não uma um para com da dos das em na ao foi mais pelo pela disse de e",
    "Dutch": "de het een van en niet dat op te zijn voor met ook aan er bij naar wordt heeft",
    "Danish, Norwegian or Swedish": "og och att det som på är er av af til till med ikke inte har en",
    "Polish": "w z na się nie że jest od po przez dla oraz jak ale który",
    "Czech": "se na je že v z pro jako ale podle který byl také",
    "Turkish": "ve bir bu için ile da de olarak daha olan çok sonra dedi",
    "Indonesian": "yang dan di ini itu dengan untuk dari dalam tidak akan pada juga",
    "Finnish": "ja ei että oli hän myös mukaan mutta ovat kun sekä",
    "Romanian": "și în de la cu că pe nu din este pentru un o",
    "Hungarian": "az és hogy nem egy meg volt már csak szerint",
}
_WORDS = {language: frozenset(words.split()) for language, words in _OTHERS.items()}
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff\uff00-\uff5e\U0001d400-\U0001d7ff]")
_SAMPLE = 6000


def other_language(text: str) -> str | None:
    """What the text seems to be in, such as "German", or None if it may be English."""
    sample = text[:_SAMPLE]
    words = _WORD.findall(sample)
    counts = Counter(words)
    english = sum(n for word, n in counts.items() if word.lower() in _ENGLISH_WORDS)
    if english >= 0.12 * len(words) and english >= 3:
        return None
    letters = sum(map(len, words))
    foreign = len(_NOT_LATIN.findall(sample))
    if foreign > max(10, 0.5 * letters) or 0 < foreign == letters:
        return "another script"
    # Only words in lower case count, so that a list of names such as "De La Cruz" does not.
    hits = {
        language: [counts[word] for word in known if word in counts] for language, known in _WORDS.items()
    }
    language = max(hits, key=lambda language: sum(hits[language]))
    if len(hits[language]) >= 4 and sum(hits[language]) >= max(0.1 * len(words), 2 * english):
        return language
    accented = sum(not word.isascii() for word in words if word.islower())
    if len(words) >= 40 and english < 0.03 * len(words) and accented >= 0.1 * len(words):
        return "another language"
    return None
