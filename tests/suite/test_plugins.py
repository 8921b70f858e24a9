"""The suite's own choice of tests, and its report of those that it skipped."""

import os
import subprocess
import sys

import pytest

from tests.support.programs import missing

SAMPLE = """
import pytest

@pytest.fixture
def login(): ...
@pytest.fixture
def api(login): ...
@pytest.fixture
def own_neo4j(): ...

def test_through_another_fixture(api): ...
def test_with_its_own(own_neo4j): ...
def test_pure(tmp_path): ...
def test_lacking(): pytest.skip("Redis is missing. Install it.")
"""


def test_a_quick_run_leaves_out_servers_and_ends_with_what_it_skipped(tmp_path, pytestconfig):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    options = (
        "--disable-plugin-autoload -p xdist -p tests.plugins.selection -p tests.plugins.skipped --quick -v"
    )

    output = subprocess.check_output(
        [sys.executable, "-m", "pytest", *options.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)},
        text=True,
    )

    *_, reason, where, totals = filter(None, output.splitlines())
    assert "test_pure PASSED" in output
    assert "1 passed, 1 skipped, 2 deselected" in totals
    assert (reason, where.strip()) == ("Redis is missing. Install it.", "1 in test_sample.py")


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_program_skips_its_test_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)

    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="Install it") as raised:
        missing("Redis", "no network", "Install it.")

    assert raised.type is outcome
