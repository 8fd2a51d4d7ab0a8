"""The direction of imports, and that setup.cfg declares what the package imports."""

import ast
import configparser
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# A part of the package imports only those before it.
LAYERS = [
    *("_version", "core", "resources", "text", "neural", "methods", "reading", "edits", "study", "writing"),
    *("evaluation", "training", "run", "app", "cli"),
]
DECIDING = LAYERS[: LAYERS.index("writing")]
# These come with the library that we use them for, in the release that it needs.
BROUGHT_BY = {"thinc": "spacy", "srsly": "spacy", "dask": "distributed"}


@pytest.fixture(scope="module")
def imports():
    """Every import in the package, lazy ones too: (its part of the package, its file, the imported name)."""
    found = []
    for path in sorted((ROOT / "xcoref").rglob("*.py")):
        file = path.relative_to(ROOT / "xcoref")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                found += [(Path(file.parts[0]).stem, str(file), module + alias.name) for alias in node.names]
    return found


def importers(imports, *targets):
    prefixes = tuple(f"{target}." for target in targets)
    return {part for part, _, name in imports if f"{name}.".startswith(prefixes)}


def test_gold_labels_cannot_reach_a_decision(imports):
    assert importers(imports, "xcoref.evaluation").isdisjoint(DECIDING)


def test_the_library_never_imports_the_command(imports):
    assert importers(imports, "xcoref.cli") == {"cli", "__main__"}


def test_only_the_neural_model_and_stanza_import_pytorch(imports):
    others = [found for found in imports if not re.search("stanza|backbones/xcore", found[1])]
    assert importers(others, "torch", "transformers") == {"neural", "training"}


def test_every_imported_library_is_declared_and_every_required_one_is_imported(imports):
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg", encoding="utf-8")
    required = names(config["options"]["install_requires"])
    extras = config["options.extras_require"]
    optional = names("\n".join(extras[extra] for extra in extras if extra not in ("test", "lint")))
    modules = {name.partition(".")[0] for *_, name in imports} - sys.stdlib_module_names - {"xcoref"}
    providers = packages_distributions()
    used = names("\n".join(BROUGHT_BY.get(m) or providers.get(m, [m])[0] for m in modules))
    assert used - required - optional == set()
    assert required - used == set()


def names(requirements):
    return {name.lower().replace("_", "-") for name in re.findall(r"^[\w-]+", requirements, re.MULTILINE)}


def test_a_layer_imports_only_those_before_it(imports):
    edges = {
        (re.split(r"[/.]", file)[0], name.split(".")[1])
        for _, file, name in imports
        if name.startswith("xcoref.") and not file.startswith("__") and not name.startswith("xcoref._version")
        if file != "core/records/result.py"  # the methods of a result are the way into the later parts
    }
    assert {edge for edge in edges if LAYERS.index(edge[0]) < LAYERS.index(edge[1])} == set()
