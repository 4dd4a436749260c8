"""Read stored alignments."""

from framebridge.graph import alignments
from framebridge.graph.connection import Row
from framebridge.jobs.workspace import Workspace
from framebridge.matches import FrameMatch, RoleMatch


def runs(workspace: Workspace) -> list[Row]:
    """The settings and accuracy of each stored alignment."""
    return alignments.list_runs(workspace.graph)


def frame_matches(
    workspace: Workspace, source: str, target: str, frame: str | None = None
) -> list[FrameMatch]:
    """The candidates of every source frame, or of the one of this name, the best first."""
    run = alignments.read_run(workspace.graph, source, target)
    return alignments.read_frame_matches(workspace.graph, run, frame)


def role_matches(
    workspace: Workspace, source: str, target: str, frame: str | None = None
) -> list[RoleMatch]:
    """The matched roles of every source frame, or of the one of this name."""
    run = alignments.read_run(workspace.graph, source, target)
    return alignments.read_role_matches(workspace.graph, run, frame)
