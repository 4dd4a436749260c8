"""Set framebridge up in .venv, and run it. This file needs nothing but Python.

    python3 run.py up           load, align and open the dashboard
    python3 run.py test         run the tests; more arguments go to pytest
    python3 run.py install      only set up, with the tools for development
    python3 run.py COMMAND...   any other framebridge command

Without a GPU, set UV_TORCH_BACKEND=cpu for the first run: it saves about 4 GB on Linux.
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "installed.txt"
UV = "uv==0.14.0"


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"framebridge needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if len(sys.argv) == 1:
        sys.exit(__doc__)
    command = sys.argv[1]
    install("[dev]" if command in ("test", "install") else "")
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    if command == "test":
        os.chdir(ROOT)
        become(PROGRAMS / "pytest", *sys.argv[2:])
    elif command != "install":
        become(PROGRAMS / "framebridge", *sys.argv[1:])


def install(extras: str) -> None:
    """Install the pinned versions, unless the stamp says that they are there."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text().startswith(digest + extras):
        return
    print(f"Installing into {VENV}. The first time takes some minutes.", file=sys.stderr)
    STAMP.unlink(missing_ok=True)
    if not PYTHON.exists():
        step(sys.executable, "-m", "venv", "--clear", VENV)
    step(PYTHON, "-m", "ensurepip")  # Other tools make environments without pip.
    step(PYTHON, "-m", "pip", "install", "--quiet", UV)
    # uv installs many times faster than pip, but does not read pip's settings.
    settings = subprocess.check_output([PYTHON, "-m", "pip", "config", "list"], text=True)
    mirror = re.search(r"\.index-url='(.+)'", settings)
    if mirror:
        os.environ.setdefault("UV_DEFAULT_INDEX", mirror[1])
    project = ["--constraint", "constraints.txt", "--editable", f".{extras}"]
    step(PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, *project)
    STAMP.write_text(digest + extras)


def step(*command: object) -> None:
    if subprocess.call(list(map(str, command)), cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed for the reason above. Running it again continues it.")


def become(*command: object) -> None:
    """Hand the terminal over to a program, so that it alone gets Ctrl-C."""
    arguments = list(map(str, command))
    if os.name == "nt":  # Windows cannot replace a process.
        sys.exit(subprocess.call(arguments))
    os.execv(arguments[0], arguments)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
