"""Writes a file of each kind that this release stores: python tests/released/store.py tests/released/v3

Run it when a release brings a new format. The files of a published release are never written again.
The story is fiction, and the judge is a stand-in on this machine that joins two chains.
"""

import contextlib
import csv
import json
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import openpyxl
import requests

import xcoref
from xcoref.app.server import serving
from xcoref.cli import main
from xcoref.edits.corrections.file import FORMAT_VERSION
from xcoref.edits.judge.prompts import read_header

ARTICLES = Path(__file__).resolve().parent / "v1" / "articles"


def command(line):
    if main(line.split()):
        sys.exit(f"failed: xcoref {line}")


def reply_to(prompt):
    """Joins the last two chains of the prompt."""
    ids = re.findall(r"(?m)^c\d+", prompt)[-2:]
    return json.dumps({"check": read_header(prompt).check, "concepts": [{"name": "two chains", "ids": ids}]})


class Judge(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"content": reply_to(request["messages"][0]["content"])}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode())


def corrections():
    """Each action, with the keys by which it finds its mentions again."""
    result = xcoref.resolve("articles")

    def mention(text):
        return next(m for m in result.mentions if m.text == text)

    def chain(text):
        return result.chain_of(mention(text))

    def apart(text):
        return {"action": "split", "mention": mention(text), "from": chain(text)}

    steps = (
        lambda: {"action": "rename", "chain": chain("the protesters"), "name": "People on the bridge"},
        lambda: {"action": "move", "mention": mention("the hooligans"), "to": chain("the protesters")},
        lambda: {"action": "merge", "chain": chain("the crossing"), "into": chain("the old bridge")},
        lambda: {"action": "remove", "wording": "she", "from": chain("she")},
        lambda: apart("The mayor") | {"name": "The office"},
        lambda: {"action": "keep", "mention": mention("Ms. Lund"), "chain": chain("Ms. Lund")},
        lambda: {"action": "refuse", "chain": chain("Norway"), "into": chain("Ms. Lund")},
        lambda: {"action": "check", "chain": chain("Ms. Lund")},
    )
    for step in steps:
        result = result.correct([step()])
    return {"format_version": FORMAT_VERSION, "corrections": result.settings["corrections"]}


def fill_sheets():
    """Answers yes to the rows about the protesters, in both kinds of sheet."""

    def answer(mention):
        return "yes" if re.search("(?i)protesters|rioters|hooligans", mention) else "no"

    with open("sheet.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    mention, column = header.index("mention"), header.index("answer")
    with open("sheet.csv", "w", encoding="utf-8-sig", newline="") as file:
        filled = ([*row[:column], answer(row[mention]), *row[column + 1 :]] for row in rows)
        csv.writer(file).writerows([header, *filled])
    book = openpyxl.load_workbook("sheet.xlsx")
    for row in book.active.iter_rows(min_row=2):
        row[column].value = answer(row[mention].value)
    book.save("sheet.xlsx")


def edit_in_the_app(result):
    """The app's files: a pasted reply, each action that format 3 added, a codebook, and a step undone."""
    result.save("edited")
    mayor, crowd = (
        next(m.id for m in result.mentions if m.text == t) for t in ("The mayor", "the protesters")
    )
    with serving("edited") as address, requests.Session() as http:
        http.trust_env = False

        def post(call, **body):
            state = {"page": "tools", **http.get(f"{address}api/revision").json()}
            response = http.post(f"{address}api/{call}", json=state | body)
            response.raise_for_status()
            return response.json()

        (prompt,) = post("prompts")["prompts"]
        post("reply", check=prompt["check"], text=reply_to(prompt["text"]), model="stand-in")
        for edit in (
            {"action": "reject", "placement": 0},
            {"action": "rename", "chain": {"mention": crowd}, "name": "People on the bridge"},
            {"action": "mark", "mention": mayor, "tone": "praise", "portrayal": "positive", "reported": True},
            {"action": "include", "concept": "Protesters", "terms": ["protester", "rioter"]},
            {"action": "uncode", "mention": crowd, "concept": "Protesters"},
            {"action": "include", "concept": "Bridge", "term": "bridge"},
        ):
            post("edit", edits=[edit])
        post("undo")
    Path("edited/report.html").unlink()


def store_corpus():
    """A corpus of one story under the learned evidence, without its pages."""
    shutil.copytree(ARTICLES, "news/bridge")
    Path("news/bridge/wire.txt").write_text(
        "The unrest began after a march on the town hall. Officials blamed the violence on a mob, and the "
        "council promised repairs. Residents fear that the work will cost more than the damage.\n"
    )
    command("run --corpus news --out corpus --corrections corrections.json --codebook codebook.csv")
    shutil.rmtree("news")
    for page in Path("corpus").rglob("*.html"):
        page.unlink()


def store():
    shutil.copytree(ARTICLES, "articles")
    Path("corrections.json").write_text(json.dumps(corrections(), indent=1) + "\n")
    concepts = {"Protesters": ["protester", "rioter"], "Bridge": ["bridge", "crossing"]}
    xcoref.Codebook(concepts, exclude={"Bridge": "border crossing"}).save("codebook.csv")
    with HTTPServer(("127.0.0.1", 0), Judge) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        judge = f"--judge http://127.0.0.1:{server.server_port}/v1 --judge-model stand-in"
        edits = "--corrections corrections.json --codebook codebook.csv"
        command(f"run --topic articles --out story {edits} {judge}")
        server.shutdown()
    Path("story/report.html").unlink()  # large, and never read back
    command("export story --format judge-prompts --out prompts")
    Path("prompts/reply-1.txt").write_text(reply_to(Path("prompts/prompt-1.txt").read_text("utf-8")))
    for sheet in ("sheet.csv", "sheet.xlsx"):
        command(f"sample story Protesters --out {sheet}")
    fill_sheets()
    edit_in_the_app(xcoref.resolve("articles"))
    store_corpus()
    for lock in Path().rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1], "story").exists():
        sys.exit("give one folder, which must not hold a story yet")
    Path(sys.argv[1]).mkdir(exist_ok=True)
    with contextlib.chdir(sys.argv[1]):  # so that the files name no folder of this machine
        store()
