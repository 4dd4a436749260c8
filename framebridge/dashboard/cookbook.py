"""The schema and the example queries, read from the page of the docs that states them."""

import re
from importlib.resources import files
from typing import NamedTuple

_TEXT = files(__package__).joinpath("cookbook.md").read_text("utf-8")


class Recipe(NamedTuple):
    question: str
    query: str


SCHEMA: str = re.findall(r"```text\n(.*?)\n```", _TEXT, re.DOTALL)[0]
RECIPES = list(
    map(Recipe._make, re.findall(r"### ([^\n]+).*?```cypher\n(.*?)\n```", _TEXT, re.DOTALL))
)
