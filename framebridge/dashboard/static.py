"""HTML that no callback reads or changes."""

from typing import Any

from dash.development.base_component import Component


class Static(Component):
    """Components of `dash.html`, drawn as one by static.js.

    Dash follows the state of every component, which takes the browser most of a second for a
    table of a thousand cells.
    """

    _namespace, _type = "framebridge", "Static"

    def __init__(self, *content: Any) -> None:
        self._prop_names = self.available_properties = ["content"]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(content=content)
