"""What a page is, and how its address holds its settings."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from typing import Any, Self, TypeVar
from urllib.parse import parse_qs, urlencode

from dash import ALL, Dash

from framebridge.dashboard.site import Site
from framebridge.errors import FramebridgeError

Number = TypeVar("Number", int, float)


class Query:
    """A view's settings, from its address or from its controls. Bad values give the default.

    >>> query = Query.of_address("?top=99&threshold=high&left=a&left=b")
    >>> query.number("top", 3, 1, 20), query.number("threshold", 0.1, 0, 1), query.texts("left")
    (20, 0.1, ['a', 'b'])
    """

    def __init__(self, values: dict[str, list[str]]) -> None:
        self._values = values

    @classmethod
    def of_address(cls, search: str) -> Self:
        return cls(parse_qs(search.removeprefix("?"), keep_blank_values=True))

    @classmethod
    def of_controls(cls, controls: list[dict[str, Any]]) -> Self:
        """From an item of `ctx.inputs_list` or `ctx.states_list` that `every_setting` matched."""
        values = {control["id"]["setting"]: control.get("value") for control in controls}
        return cls(
            {
                name: [str(x) for x in (value if isinstance(value, list) else [value]) if x != ""]
                for name, value in values.items()
                if value is not None
            }
        )

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def texts(self, name: str) -> list[str]:
        return [value for value in self._values.get(name, ()) if value]

    def text(self, name: str, default: str = "") -> str:
        return next(iter(self.texts(name)), default)

    def choice(self, name: str, choices: list[str]) -> str:
        """One of `choices`, by default the first."""
        return self.text(name) if self.text(name) in choices else choices[0]

    def number(self, name: str, default: Number, low: Number, high: Number) -> Number:
        try:
            value = float(self.text(name))
        except ValueError:
            return default
        return type(default)(min(max(value, low), high)) if isfinite(value) else default

    def address(self, path: str, **changes: Any) -> str:
        """The address of these settings, some of them changed."""
        return href(path, **self._values | changes)


@dataclass(frozen=True)
class Page:
    """`layout` draws the view that an address names, and `connect` adds the page's callbacks.

    A page is drawn again when a resource or an alignment changes, unless a part of it is
    `widgets.keeping_input`.
    """

    path: str
    title: str
    layout: Callable[[Site, Query], Any]
    connect: Callable[[Dash, Site], None] = lambda app, site: None
    in_menu: bool = True


class NothingToShowError(FramebridgeError):
    """Raised by a layout to show, in its place, what is missing and what to do next."""

    def __init__(self, title: str, advice: str, link: tuple[str, str] = ("Overview", "/")) -> None:
        super().__init__(advice)
        self.title = title
        self.link = link


def setting(page: str, name: Any) -> dict[str, Any]:
    """The id of a control whose `value` is kept in the address of the page at `/page`."""
    return {"page": page, "setting": name}


def every_setting(page: str) -> dict[str, Any]:
    return setting(page, ALL)


def href(path: str, /, **settings: Any) -> str:
    """
    >>> href("/sankey", source="framenet-ko", left=["word:a b", "frame:X"], then=None)
    '/sankey?source=framenet-ko&left=word:a+b&left=frame:X'
    """
    given = {
        name: "" if value == [] else value for name, value in settings.items() if value is not None
    }
    return f"{path}?{urlencode(given, doseq=True, safe=':')}"


def frame_href(frame: str) -> str:
    return href("/frame", id=frame)


def evidence_href(source: str, target: str) -> str:
    return href("/evidence", left=source, right=target)
