"""Files that visitors hand to the dashboard."""

import base64
import hashlib
from pathlib import Path

from dash import Dash, Input, Output, State, dcc, html

from framebridge.errors import FramebridgeError
from framebridge.settings import Settings

MAX_BYTES = 100_000_000


def chooser(id: str, prompt: str) -> dcc.Upload:
    button = html.Button(prompt, id=f"{id}-label", className="drop", value=prompt)
    return dcc.Upload(button, id=id)


def connect_chooser(app: Dash, id: str) -> None:
    app.clientside_callback(
        "(name, prompt) => name ?? prompt",
        Output(f"{id}-label", "children"),
        Input(id, "filename"),
        State(f"{id}-label", "value"),
    )


def keep(settings: Settings, contents: str, filename: str) -> Path:
    """Save an upload in the workspace. Its name tells readers the format, and users the file."""
    data = base64.b64decode(contents.rpartition(",")[2])
    if len(data) > MAX_BYTES:
        raise FramebridgeError(f"An upload may have at most {MAX_BYTES // 10**6} MB.")
    name = "".join(c if c.isalnum() or c in ".- " else "_" for c in filename[-60:]).strip(". ")
    path = settings.home / "uploads" / hashlib.sha256(data).hexdigest()[:8] / (name or "upload")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path
