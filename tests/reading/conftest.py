import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from xcoref.reading import read_topic

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def stories():
    """The texts of the five sample articles."""
    return [path.read_text("utf-8") for path in sorted((EXAMPLES / "news").glob("*.txt"))]


@pytest.fixture
def write(tmp_path):
    """Write files, given by name, into the topic folder, and return the folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / "topic" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "topic"

    return write


@pytest.fixture
def read(write):
    """Read a topic that is one file."""
    return lambda name, content, **options: read_topic(write({name: content}) / name, **options)


@pytest.fixture(scope="session")
def zipped():
    def zipped(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return zipped


@pytest.fixture(scope="session")
def docx(zipped):
    """A Word file of these paragraphs. One that starts with ``<w:`` is taken as its XML."""

    def docx(*paragraphs):
        runs = [p if p.startswith("<w:") else f"<w:r><w:t>{escape(p)}</w:t></w:r>" for p in paragraphs]
        body = "".join(f"<w:p>{run}</w:p>" for run in runs)
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        xml = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        return zipped({"word/document.xml": xml})

    return docx


@pytest.fixture(scope="session")
def pdf():
    """A PDF of these pages. A page is a list of lines, each (x, y, text), and perhaps a "picture"."""

    def drawn(item):
        if item == "picture":
            return "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"
        return f"BT /F 10 Tf {item[0]} {item[1]} Td <{item[2].encode('cp1252').hex()}> Tj ET"

    def pdf(*pages, matrix="1 0 0 1 0 0", box="612 792", rotate=0):
        kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
        font = (
            "<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding>>>>>>"
        )
        objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>"]
        for page in pages:
            stream = "\n".join([f"{matrix} cm", *map(drawn, page)])
            place = f"/Parent 2 0 R /Contents {len(objects) + 2} 0 R /Rotate {rotate}"
            objects.append(f"<</Type /Page {place} /MediaBox [0 0 {box}] /Resources {font}>>")
            objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        numbered = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
        return f"%PDF-1.4\n{numbered}trailer <</Root 1 0 R>>\n%%EOF".encode()

    return pdf
