"""Align FrameNets, PropBanks and VerbAtlas across languages.

The names of `framebridge.api` can be imported from here. They are loaded on first use, so that
the command line starts quickly.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from framebridge.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name != "__all__" and (name.startswith("_") or find_spec(f"{__name__}.{name}")):
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(import_module("framebridge.api"), name)


def __dir__() -> list[str]:
    return __getattr__("__all__")
