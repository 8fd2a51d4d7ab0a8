"""A REFI-QDA project: articles as sources, chains as codes, mentions as coded selections."""

from __future__ import annotations

import hashlib
import io
import uuid
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from xcoref._version import __version__
from xcoref.records.result import Result
from xcoref.records.wording import TYPE_LABELS, one_line
from xcoref.writing.tables import xml_safe
from xcoref.writing.tokens import mentions_by_article

_VARIABLES = ("outlet", "group", "date")


def qdpx(result: Result) -> bytes:
    project = _Project(result)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        files = {"project.qde": tostring(project.root, encoding="utf-8", xml_declaration=True)}
        for name, data in (files | project.sources).items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # a fixed date
    return out.getvalue()


class _Project:
    def __init__(self, result: Result) -> None:
        # GUIDs follow from the content: an export repeats exactly, and two topics never share one.
        content = "\0".join(article.text for article in result.articles).encode("utf-8", "replace")
        self._namespace = uuid.UUID(bytes=hashlib.sha256(content).digest()[:16])
        self._count = 0
        self.sources: dict[str, bytes] = {}
        name, origin = xml_safe(result.topic), f"xcoref {__version__}"
        self.root = Element("Project", xmlns="urn:QDA-XML:project:1.0", name=name, origin=origin)
        self._user = self._add(SubElement(self.root, "Users"), "User", name="xcoref").attrib["guid"]
        self._add_sources(result, self._add_codes(result) if result.chains else {})

    def _add(self, parent: Element, tag: str, **attributes: str) -> Element:
        self._count += 1
        guid = str(uuid.uuid5(self._namespace, str(self._count)))
        return SubElement(parent, tag, {key: xml_safe(v) for key, v in attributes.items()}, guid=guid)

    def _add_codes(self, result: Result) -> dict[str, str]:
        """Each chain's code. Chains of one mention share a code, or they would bury the code book."""
        book = SubElement(SubElement(self.root, "CodeBook"), "Codes")
        parents: dict[str, Element] = {}
        codes = {}
        for chain in result.chains:
            single = len(chain.mentions) == 1
            label = "mentioned once" if single else TYPE_LABELS[chain.type]
            if label not in parents:
                parents[label] = self._add(book, "Code", name=label, isCodable="true")
            code = parents[label]
            if not single:
                code = self._add(
                    code, "Code", name=f"{one_line(chain.name)[:50]} ({chain.id})", isCodable="true"
                )
            codes[chain.id] = code.attrib["guid"]
        return codes

    def _add_sources(self, result: Result, codes: dict[str, str]) -> None:
        parent = SubElement(self.root, "Variables")
        variables = {
            name: self._add(parent, "Variable", name=name, typeOfVariable="Text") for name in _VARIABLES
        }
        parent = SubElement(self.root, "Sources")
        for article, mentions in mentions_by_article(result):
            source = self._add(parent, "TextSource", name=article.id, creatingUser=self._user)
            file = source.attrib["guid"] + ".txt"
            source.set("plainTextPath", f"internal://{file}")
            self.sources[f"sources/{file}"] = article.text.encode("utf-8", "replace")
            if article.title:
                SubElement(source, "Description").text = xml_safe(article.title)
            for m, chain in mentions:
                place = {"startPosition": str(m.start), "endPosition": str(m.end)}
                selection = self._add(source, "PlainTextSelection", name=one_line(m.text), **place)
                coding = self._add(selection, "Coding", creatingUser=self._user)
                SubElement(coding, "CodeRef", targetGUID=codes[chain.id])
            for name, variable in variables.items():
                if getattr(article, name):
                    value = SubElement(source, "VariableValue")
                    SubElement(value, "VariableRef", targetGUID=variable.attrib["guid"])
                    SubElement(value, "TextValue").text = xml_safe(getattr(article, name))
