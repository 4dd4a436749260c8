"""Real kills of a command, or of its server, at points spread over its writing."""

import subprocess
import sys
import time
from collections import Counter

import pytest

from framebridge.jobs import resources, verdicts
from tests import trade
from tests.conftest import command, environment
from tests.generated import write_table
from tests.stored import contents

STAMPS = ("run", "created", "id")
REVIEWER = """
import sys
from framebridge.errors import FramebridgeError
from framebridge.jobs import verdicts, workspace

with workspace.Workspace() as own:
    try:
        for number in range(300):
            verdicts.record(own, f"left:F{number}", f"right:F{sys.argv[1]}", "accept")
            print(number, flush=True)
    except FramebridgeError as error:
        sys.exit(str(error))
"""


@pytest.fixture(params=["command", "server"])
def victim(request):
    return request.param


@pytest.fixture
def shares(victim, thorough):
    """How far into the work each kill comes."""
    if victim == "server" and not thorough:
        pytest.skip("each kill of the server takes ten seconds; use --thorough")
    count = 1 if not thorough else 8 if victim == "command" else 3
    return [(index + 0.5) / count for index in range(count)]


@pytest.fixture
def loaded(empty, tmp_path):
    for seed, name in enumerate(("left", "right")):
        table = write_table(tmp_path / f"{name}.tsv", 300, seed)
        resources.load_path(empty, table, name=name, language="en")
    return empty


def start(workspace, *arguments):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env=environment(workspace.settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def storing(workspace, arguments):
    """A command, from the moment that it says it is storing."""
    process = start(workspace, "-m", "framebridge", *arguments)
    assert any(line.startswith("Storing") for line in process.stderr)
    return process


def kill(workspace, process, victim):
    """Kill, reconnect as the next command would, and give what the process printed."""
    (process if victim == "command" else workspace.server.process()).kill()
    output, message = process.communicate()
    if victim == "server":
        assert process.returncode == 0 or "does not answer" in message, message
    assert "Traceback" not in message
    workspace.close()
    while workspace.graph.is_running("LOCK"):  # until the server notices
        time.sleep(0.05)
    workspace.close()  # A command that came sooner took the leftovers for a live job's.
    return output


def check_kills(workspace, commands, victim, shares):
    """Two commands each lead to a state. Kill whichever would change the present one."""
    states = []
    for arguments in commands:
        with storing(workspace, arguments) as process:
            began = time.monotonic()
            process.communicate()
        seconds = time.monotonic() - began
        states.append(contents(workspace.graph, STAMPS))
    assert states[0] != states[1]
    now, outcomes = 1, Counter()
    for share in shares:
        with storing(workspace, commands[1 - now]) as process:
            time.sleep(share * seconds)
            kill(workspace, process, victim)
        found = states.index(contents(workspace.graph, STAMPS))
        outcomes["old" if found == now else "new"] += 1
        now = found
    command(workspace.settings, *commands[1 - now])
    assert contents(workspace.graph, STAMPS) == states[1 - now]
    print(dict(outcomes))


def test_a_killed_load_leaves_the_old_resource_or_the_new(loaded, victim, shares, tmp_path):
    tables = [write_table(tmp_path / f"{seed}.tsv", 1000, seed) for seed in (3, 4)]
    loads = [("load", table, "--name", "left", "--lang", "en") for table in tables]
    check_kills(loaded, loads, victim, shares)


def test_a_killed_alignment_leaves_the_old_one_or_the_new(loaded, victim, shares):
    aligns = [("align", "left", "right", "--method", "roles", "--top", top) for top in (19, 20)]
    check_kills(loaded, aligns, victim, shares)


def test_a_killed_review_keeps_every_verdict_that_it_confirmed(loaded, victim, shares):
    confirmed = set()
    for target, share in enumerate(shares):
        with start(loaded, "-c", REVIEWER, target) as process:
            first = process.stdout.readline()
            time.sleep(share)
            numbers = (first + kill(loaded, process, victim)).split()
        confirmed |= {(f"left:F{number}", f"right:F{target}") for number in numbers}
        saved = {(v.source_id, v.target_id) for v in verdicts.verdicts(loaded)}
        assert saved >= confirmed != set()
        verdicts.mirror(loaded)
        assert {link[:2] for link in trade.links(loaded.graph, "verdicts")} == saved
    print(len(confirmed), "verdicts")


def test_two_loads_of_one_name_at_once_leave_one_of_them_whole(loaded, tmp_path):
    states, processes = [], []
    tables = [write_table(tmp_path / f"{seed}.tsv", 1000, seed) for seed in (3, 4)]
    for table in [*tables, tmp_path / "left.tsv"]:
        resources.load_path(loaded, table, name="left", language="en")
        states.append(contents(loaded.graph))
    for table in tables:
        load = ("load", table, "--name", "left", "--lang", "en")
        processes.append(start(loaded, "-m", "framebridge", *load))
    messages = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], messages
    assert contents(loaded.graph) in states[:2]


def test_two_first_commands_at_once_share_one_server(fresh, thorough):
    if not thorough:
        pytest.skip("a new server takes ten seconds; use --thorough")
    names = ["framenet", "verbatlas", "propbank"]
    processes = [start(fresh, "-m", "framebridge", "load", name) for name in names]
    messages = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], messages
    assert {row["name"] for row in resources.resources(fresh) if row["loaded"]} == set(names)
