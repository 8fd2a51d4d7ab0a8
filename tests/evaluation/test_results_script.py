"""The script behind the results page takes minutes, so only its ties to the package are tested."""

from importlib import import_module
from pathlib import Path

import pytest

from xcoref.cascade.sieve import describe
from xcoref.config import Settings, make_settings
from xcoref.methods.configure import build_method
from xcoref.methods.default.weights import weights


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "evaluation")
    return import_module("results")


def test_each_addition_is_switched_off_by_a_threshold_that_has_a_rule(script):
    whole = list(map(describe, build_method(Settings()).sieves))
    for name, options in script.ADDITIONS.items():
        without = build_method(make_settings(options))
        assert not without.warnings and list(map(describe, without.sieves)) != whole, name


def test_the_fitted_tables_exist(script):
    assert set(script.FITTED) <= set(weights())
