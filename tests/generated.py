"""Lexicon tables of any size, made from a seed."""

import random
from itertools import product

_WORDS = ["".join(parts) for parts in product("bdfgklmnprst", "aeiou", "lmnrs", ("", "a", "et"))]


def write_table(path, frames, seed=0):
    """Frames called F0, F1 and so on, each with three roles and four units."""
    chance, rows = random.Random(seed), ["frame\tlemma\tpos\trole"]
    for number in range(frames):
        rows += [f"F{number}\t{lemma}\tv\t" for lemma in chance.sample(_WORDS[:200], 4)]
        rows += [f"F{number}\t\t\t{role.title()}" for role in chance.sample(_WORDS[:30], 3)]
    path.write_text("\n".join(rows), "utf-8")
    return path
