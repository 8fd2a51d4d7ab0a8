"""A page's side of the conversation with a running app."""

import csv
import io

import requests


class _Session(requests.Session):
    def get_adapter(self, url):
        """A new connection each time, since the app may be closing an idle one just as it is used."""
        return requests.adapters.HTTPAdapter()


http = _Session()
http.trust_env = False  # no proxy


class Tab:
    def __init__(self, address, page="story", story=""):
        self.address, self.app = address, {"page": page, "story": story}
        self.ok("state")

    def post(self, call, **body):
        """The status and the reply. As in a page, a reply with a state replaces the one that is shown."""
        known = {key: self.app.get(key) for key in ("page", "story", "revision")}
        response = http.post(f"{self.address}api/{call}", json=known | body)
        reply = response.json()
        if "app" in reply:
            self.app, self.data = reply["app"], reply["data"]
        return response.status_code, reply

    def ok(self, call, **body):
        status, reply = self.post(call, **body)
        assert status == 200, reply
        return reply

    def edit(self, *edits):
        return self.ok("edit", edits=edits)

    def get(self, path, **query):
        return http.get(self.address + path, params=query)


def rename(chain, name, **more):
    return {"action": "rename", "chain": {"id": chain.id}, "name": name, **more}


def names(stories):
    return {chain.name for story in stories for chain in story.chains}


def coded(stories, concept):
    return [m.text for story in stories for m in story.mentions if m.code == concept]


def answered(sheet):
    """A checking sheet in CSV with "yes" in every row."""
    rows, filled = list(csv.DictReader(io.StringIO(sheet))), io.StringIO()
    writer = csv.DictWriter(filled, rows[0])
    writer.writeheader()
    writer.writerows(row | {"answer": "yes"} for row in rows)
    return filled.getvalue()
