import csv
import io
import textwrap

from xcoref.core.config import Settings
from xcoref.methods.pipeline.story import Pipeline
from xcoref.reading import read_topic


def test_files_as_people_save_them_give_the_chains_of_clean_ones(write, stories, models):
    texts = {name: "\n\n".join(story.split("\n\n")[:5]) for name, story in zip("ab", stories, strict=False)}
    table = io.StringIO()
    csv.writer(table, delimiter=";").writerows([("ID", "Text"), *texts.items()])
    files = {"table/t.csv": table.getvalue().encode("utf-8-sig")}
    for name, text in texts.items():
        lines = (textwrap.fill(line, 72, break_on_hyphens=False) for line in text.split("\n"))
        files[f"clean/{name}.txt"] = text
        files[f"windows/{name}.txt"] = text.replace("\n", "\r\n").encode("utf-16")
        files[f"wrapped/{name}.txt"] = "\n".join(lines)
    folder, pipeline = write(files), Pipeline(Settings(evidence="rules"), models)

    def chains(form):
        result = pipeline.run(read_topic(folder / form))
        return {frozenset((m.doc, m.start, m.end) for m in chain.mentions) for chain in result.chains}

    clean = chains("clean")
    assert any(len({doc for doc, _, _ in chain}) == 2 for chain in clean)
    for form in ("table", "windows", "wrapped"):
        assert chains(form) == clean, form


def test_prompts_and_soft_hyphens_leave_no_trace_in_the_chains(models):
    texts = ["Portugal closed the port on Monday.\n\nRead more", "The ship left Por\u00adtugal in May."]
    chains = [
        [m.text for m in chain.mentions]
        for chain in Pipeline(Settings(), models).run(read_topic(texts)).chains
    ]
    assert ["Portugal", "Por\u00adtugal"] in chains
    assert not any("more" in text for chain in chains for text in chain)
