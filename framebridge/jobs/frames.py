"""Find the frame that a user names."""

from difflib import get_close_matches

from framebridge.errors import FramebridgeError
from framebridge.graph import lexicons
from framebridge.jobs.workspace import Workspace
from framebridge.model import Frame, frame_id, frame_name
from framebridge.names import fold


def find_frame(workspace: Workspace, text: str) -> tuple[str, Frame]:
    """A frame and its id, from the id or from a name that one resource has, in any letter case."""
    graph = workspace.graph
    if frame := lexicons.read_frame(graph, text):
        return text, frame
    ids = lexicons.list_frame_ids(graph)
    found = [id for id in ids if fold(text) in (fold(id), fold(frame_name(id)))]
    if len(found) > 1:
        raise FramebridgeError(
            f"'{text}' may mean {' or '.join(sorted(found))}. Give one of these."
        )
    if found:
        return find_frame(workspace, found[0])
    close = get_close_matches(text, ids, n=3, cutoff=0.8)
    advice = (
        f"Did you mean {' or '.join(close)}?" if close else "`framebridge search` finds frames."
    )
    example = frame_id("framenet", "Commerce_buy")
    raise FramebridgeError(f"No loaded frame is called '{text}'. Ids look like {example}. {advice}")
