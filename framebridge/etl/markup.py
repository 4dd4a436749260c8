"""XML, read without touching any other file or host."""

import re
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from framebridge.errors import InputError
from framebridge.etl.text import clean, read_bytes

Element = etree._Element

# Two slips of hand-edited files, each of which has only one reading.
_REPAIRS = [
    (re.compile(rb"(<\w[^<>]*\s\w+=)([^\"'\s<>][^\"<>=]*?)(/?>)"), rb'\1"\2"\3'),  # src=a b>
    (re.compile(rb"(<(\w+)\b[^<>]*(?<!/)>[^<>]*</)\w+>"), rb"\1\2>"),  # <arg>in</rel>
]
_MAX_REPAIRS = 10
_MAX_REPAIRED_LINE = 2000


def read_xml(path: Path, repaired: Callable[[str, int], None] | None = None) -> Element:
    """The root of a file. With `repaired`, small slips are mended and reported with their line."""
    return parse_xml(read_bytes(path), path, repaired)


def parse_xml(
    data: bytes, path: Path, repaired: Callable[[str, int], None] | None = None
) -> Element:
    for repairs_left in reversed(range(_MAX_REPAIRS + 1)):
        parser = etree.XMLParser(
            resolve_entities="internal",  # type: ignore[arg-type]
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        try:
            return etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            cause, line = re.sub(r", line \d+, column \d+$", "", error.msg), error.lineno or 1
            if not (repaired and repairs_left) or (mended := _mend(data, line)) == data:
                raise InputError(path, f"is not well-formed XML ({clean(cause)})", line) from error
            repaired(cause, line)
            data = mended
    raise AssertionError("the last round returns or raises")


def _mend(data: bytes, line: int) -> bytes:
    lines = data.split(b"\n")
    if line <= len(lines) and len(lines[line - 1]) <= _MAX_REPAIRED_LINE:
        for pattern, replacement in _REPAIRS:
            lines[line - 1] = pattern.sub(replacement, lines[line - 1])
    return b"\n".join(lines)


def attribute(element: Element, name: str) -> str:
    return clean(element.get(name))


def content(element: Element | None) -> str:
    """All the text inside an element."""
    if element is None:
        return ""
    return clean("".join(map(str, element.itertext())) if len(element) else element.text)


def line_of(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]
