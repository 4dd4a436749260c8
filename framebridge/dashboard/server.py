"""Serve the dashboard with waitress, from a background thread."""

import errno
import logging
import socket
import threading
from contextlib import suppress
from typing import Any

import waitress
from waitress import wasyncore

from framebridge.dashboard.security import is_loopback
from framebridge.errors import FramebridgeError
from framebridge.jobs.workspace import Workspace
from framebridge.settings import Settings

DEFAULT_PORT = 8050
_THREADS = 8
_MAX_REQUEST_BYTES = 150_000_000  # the largest upload, in base64


class Dashboard:
    """A dashboard that is being served, on a socket from `listen`."""

    def __init__(self, workspace: Workspace, listener: socket.socket) -> None:
        from framebridge.dashboard.app import create_app

        # A browser asks for more files at once than there are threads: no cause for alarm.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        host, port, *_ = listener.getsockname()
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
        self._channels: dict[int, Any] = {}
        self._server = waitress.create_server(
            create_app(workspace).server,
            map=self._channels,
            sockets=[listener],
            threads=_THREADS,
            connection_limit=400,  # a browser keeps six open
            max_request_body_size=_MAX_REQUEST_BYTES,
        )
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="dashboard", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Block until `stop` is called or the user presses Ctrl-C."""
        while self._thread.is_alive():
            self._thread.join(0.5)

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _serve(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(timeout=0.2, map=self._channels, count=1)
        self._server.task_dispatcher.shutdown(timeout=2)
        wasyncore.close_all(self._channels)


def listen(settings: Settings, host: str, port: int | None) -> socket.socket:
    """Listen on `port`; without one, on 8050 or, if that is busy, on any free port."""
    if not is_loopback(host) and not settings.password:
        raise FramebridgeError(
            f"Other machines can reach {host or 'every address'}, so the dashboard needs a "
            "password there. Set FRAMEBRIDGE_PASSWORD."
        )
    if port is None:
        with suppress(FramebridgeError):
            return listen(settings, host, DEFAULT_PORT)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port or 0), family=family)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise FramebridgeError(f"Port {port} is in use. Choose another with --port.") from error
        raise FramebridgeError(f"Cannot listen on {host}, port {port}: {error}") from error
