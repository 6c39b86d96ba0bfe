"""What holds for the project as a whole."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import contextlab
from docs.generate_commands import PAGE, page

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def test_help_loads_nothing_heavy():
    code = "import sys, contextlab.cli.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded.isdisjoint(
        {"pandas", "numpy", "matplotlib", "openai", "anthropic", "pydantic", "bpe_openai"}
    )


@pytest.mark.parametrize("name", contextlab.__all__)
def test_each_public_name_loads(name):
    assert getattr(contextlab, name).__name__ == name


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == page()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_in_the_docs_lead_somewhere(path):
    prose = "".join(path.read_text(encoding="utf-8").split("```")[::2])
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in (ROOT / "README.md").read_text().splitlines() if "bin/pytest" in line]
    assert command.strip() in (ROOT / ".ci/run").read_text()
