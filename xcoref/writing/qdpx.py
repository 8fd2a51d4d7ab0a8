"""A REFI-QDA project: articles as sources, chains as codes, mentions as coded selections."""

from __future__ import annotations

import hashlib
import io
import uuid
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from xcoref._version import __version__
from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, one_line
from xcoref.writing.tables import xml_safe
from xcoref.writing.tokens import details, mentions_by_article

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
        self._divided = {chain.id for chain in result.chains if len(chain.referents) > 1}
        self.sources: dict[str, bytes] = {}
        name, origin = xml_safe(result.topic), f"xcoref {__version__}"
        self.root = Element("Project", xmlns="urn:QDA-XML:project:1.0", name=name, origin=origin)
        self._user = self._add(SubElement(self.root, "Users"), "User", name="xcoref").attrib["guid"]
        self._add_sources(result, self._add_codes(result) if result.chains else {})

    def _add(self, parent: Element, tag: str, **attributes: str) -> Element:
        self._count += 1
        guid = str(uuid.uuid5(self._namespace, str(self._count)))
        return SubElement(parent, tag, {key: xml_safe(v) for key, v in attributes.items()}, guid=guid)

    def _add_codes(self, result: Result) -> dict[tuple[str, ...], Element]:
        """A code for each path that a mention has, under the codes of the path's beginnings."""
        codes: dict[tuple[str, ...], Element] = {(): SubElement(SubElement(self.root, "CodeBook"), "Codes")}
        for chain in result.chains:
            for mention in chain.mentions:
                for path in self._paths(mention, chain):
                    for n, name in enumerate(path, 1):
                        if path[:n] not in codes:
                            codes[path[:n]] = self._add(
                                codes[path[: n - 1]], "Code", name=name, isCodable="true"
                            )
        return codes

    def _paths(self, m: Mention, chain: Chain) -> list[tuple[str, ...]]:
        """The codes of a mention. Chains of one mention share a code, or they would bury the code book."""
        concept = TYPE_LABELS[chain.type], f"{one_line(chain.name)[:50]} ({chain.id})"
        paths: list[tuple[str, ...]] = [concept if len(chain.mentions) > 1 else ("mentioned once",)]
        if chain.id in self._divided:
            paths.append((*concept, f"{one_line(m.referent_name)[:50]} ({m.referent})"))
        if m.quoted:
            paths.append(("quoted", one_line(m.speaker) or "no speaker"))
        if m.reported:
            paths.append(("reported", one_line(m.speaker) or "no speaker"))
        paths += [(field, value) for field, value in (("tone", m.tone), ("portrayal", m.portrayal)) if value]
        if m.scare_quoted:
            paths.append(("scare quotes",))
        if m.code:
            paths.append(("codebook", one_line(m.code)))
        return paths

    def _add_sources(self, result: Result, codes: dict[tuple[str, ...], Element]) -> None:
        parent = SubElement(self.root, "Variables")
        variables = {
            name: self._add(parent, "Variable", name=name, typeOfVariable="Text")
            for name in dict.fromkeys(
                [*_VARIABLES, *sorted({key for a in result.articles for key in a.meta})]
            )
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
                if known := details(m):
                    note = "; ".join(f"{name}: {value}" for name, value in known.items())
                    SubElement(selection, "Description").text = xml_safe(note)
                for path in self._paths(m, chain):
                    coding = self._add(selection, "Coding", creatingUser=self._user)
                    SubElement(coding, "CodeRef", targetGUID=codes[path].attrib["guid"])
            for name, variable in variables.items():
                if text := getattr(article, name) if name in _VARIABLES else article.meta.get(name):
                    value = SubElement(source, "VariableValue")
                    SubElement(value, "VariableRef", targetGUID=variable.attrib["guid"])
                    SubElement(value, "TextValue").text = xml_safe(text)
