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
