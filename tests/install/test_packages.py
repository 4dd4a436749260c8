"""What a user gets who installs framebridge without a clone."""

import os
import re
import socket
import subprocess
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests

from tests.conftest import environment

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that both are tried."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = (path for path in (ROOT / "framebridge").rglob("*") if path.is_file())
    wanted = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"}
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_new_environment_runs_up_and_serves(thorough, wheel, fresh, tmp_path, origin):
    if not thorough:
        pytest.skip("it installs every dependency again; use --thorough")
    venv.create(tmp_path / "venv", with_pip=origin == "git")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    install = ["uv", "pip", "install", "--quiet", "--python", tmp_path / "venv"]
    if origin == "wheel":
        subprocess.run([*install, wheel], check=True)
    else:  # pip builds and installs framebridge; uv brings its dependencies, minutes sooner
        subprocess.run([*install, "--requirements", ROOT / "pyproject.toml"], check=True)
        subprocess.run([programs / "pip", "install", "-q", f"git+{ROOT.as_uri()}"], check=True)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, said = f"http://127.0.0.1:{port}", []
    with subprocess.Popen(
        [programs / "framebridge", "up", "--port", str(port)],
        cwd=tmp_path,
        env=environment(fresh.settings),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            for line in process.stderr:
                said.append(line)
                if line.startswith("Ready at"):
                    break
            assert "propbank is aligned with framenet" in "".join(said), "".join(said)
            assert said[-1].startswith("Ready at"), "".join(said)
            links = re.findall(r'(?:src|href)="(/[^"]+)"', requests.get(url).text)
            assert any(link.startswith("/assets/shell.css") for link in links)
            for link in [*links, "/_dash-layout"]:
                requests.get(url + link).raise_for_status()
        finally:
            process.terminate()
