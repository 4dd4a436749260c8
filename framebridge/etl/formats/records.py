"""Checked access to JSON, so that a file of another shape gets a message that says where."""

from pathlib import Path
from typing import Any, TypeVar

from framebridge.errors import InputError
from framebridge.etl.text import clean

_T = TypeVar("_T")
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "a text"}


def expect(value: Any, kind: type[_T], path: Path, where: str) -> _T:
    if not isinstance(value, kind):
        raise InputError(path, f"{where} should be {_KINDS[kind]}")
    return value


def text_of(value: Any, path: Path, where: str) -> str:
    """null is the empty text. JSON can escape half a surrogate pair, which is not text."""
    text = "" if value is None else expect(value, str, path, where)
    return clean(text.encode(errors="replace").decode())
