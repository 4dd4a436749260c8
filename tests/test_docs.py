"""Every sh, cypher and python block of the manual runs, page by page, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from framebridge.jobs.backup import backup, restore
from framebridge.jobs.queries import cypher
from tests.conftest import environment

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)


def blocks(page):
    found = FENCE.findall(page.read_text("utf-8"))
    return [
        (language, re.sub(f"(?m)^{indent}", "", code))
        for indent, language, code in found
        if language in ("sh", "cypher", "python")
    ]


@pytest.fixture(scope="module")
def after_up(ready, tmp_path_factory):
    path = tmp_path_factory.mktemp("docs") / "ready.zip"
    backup(ready, path)
    return path


@pytest.fixture
def reader(after_up, empty, monkeypatch, tmp_path):
    """The workspace, variables and folder of someone who has just run `framebridge up`."""
    restore(empty, after_up)
    programs = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    variables = environment(empty.settings) | {"PATH": programs}
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ, variables, clear=True):
        yield empty
    empty.close()  # A page may stop the server.


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_page_runs(page, reader):
    names = {}  # A page's Python blocks are one session.
    for language, code in blocks(page):
        if language == "cypher":
            assert cypher(reader, code), f"no rows from:\n{code}"
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            shell = ["bash", "-euo", "pipefail", "-c", code]
            result = subprocess.run(shell, capture_output=True, encoding="utf-8", timeout=900)
            assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
