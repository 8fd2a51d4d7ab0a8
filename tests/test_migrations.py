"""Every row of the table of migrations, through a configuration file."""

import pytest

from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.migrations import MIGRATIONS
from xcoref.core.options import configured
from xcoref.methods.configure import build_method


@pytest.fixture
def opened(tmp_path):
    def opened(text):
        (tmp_path / "c.toml").write_text(text)
        return Settings(**configured(tmp_path / "c.toml"))

    return opened


@pytest.mark.parametrize("name", [name for name, successor in MIGRATIONS.items() if not successor])
def test_a_threshold_whose_rule_is_gone_is_named_and_changes_nothing(opened, name):
    method = build_method(opened(f"[thresholds]\n{name} = 1"))
    assert method.warnings == (f"the threshold {name} has no effect, since its rule is gone; remove it",)
    assert method.sieves == build_method(Settings()).sieves


def test_a_threshold_that_moved_reaches_its_new_sieve(opened):
    method = build_method(opened("[thresholds.S4]\nshort-forms = false"))
    assert method == build_method(opened("[thresholds.S2]\nshort_forms = false")) != build_method(Settings())


def test_a_key_that_was_replaced_keeps_its_meaning(opened):
    assert [opened(f"no_cache = {value}").cache for value in ("true", "false")] == [False, True]
    with pytest.raises(InputError, match="true or false"):
        opened("no_cache = 'no'")


def test_another_method_never_had_these_thresholds(opened):
    with pytest.raises(InputError, match="unknown threshold"):
        build_method(opened("method = 'paper'\n[thresholds.descriptions]\nepithets = true"))
