"""The pages, in the order of the menu. A page is one module with a `PAGE`, named here."""

from importlib import import_module

from framebridge.dashboard.page import Page

_MODULES = (
    "overview",
    "sankey",
    "search",
    "accuracy",
    "review",
    "corpus",
    "cypher",
    "evidence",
    "frame",
)

PAGES: list[Page] = [import_module(f"{__name__}.{name}").PAGE for name in _MODULES]
