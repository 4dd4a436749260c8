"""SemLink 2: links from PropBank to VerbNet, and from VerbNet to FrameNet. It has no frames."""

from pathlib import Path

from framebridge.etl.draft import Draft
from framebridge.etl.formats.records import expect, text_of
from framebridge.etl.formats.verbnet import ClassNames
from framebridge.etl.markup import attribute
from framebridge.etl.text import read_json
from framebridge.model import Link

_PLACEHOLDERS = {"", "NF", "IN", "DS", "NA", "None"}


def read(folder: Path, draft: Draft) -> None:
    classes = ClassNames(draft)
    for name, read_file in [
        ("pb-vn2.json", _read_rolesets),
        ("vn-fn2.json", _read_members),
        ("VN-FNRoleMapping.txt", _read_roles),
    ]:
        # The repository keeps the role mapping apart from the two others.
        places = [folder / name, folder.absolute().parent / "other_resources" / name]
        if path := next((place for place in places if place.is_file()), None):
            read_file(draft.enter(path), classes, draft)


def _add(link: Link, draft: Draft) -> None:
    if {link.source, link.target} & _PLACEHOLDERS:
        draft.note("placeholder", f"'{link.source}' is linked to '{link.target}'")
    else:
        draft.add_link(link)


def _read_rolesets(path: Path, classes: ClassNames, draft: Draft) -> None:
    for key, targets in expect(read_json(path), dict, path, "the file").items():
        roleset, where = text_of(key, path, "a roleset"), f"an entry of '{key}'"
        for number, roles in expect(targets, dict, path, f"'{key}'").items():
            pairs = [
                (text_of(argument, path, where), text_of(role, path, where))
                for argument, role in expect(roles, dict, path, where).items()
            ]
            target = classes.name(text_of(number, path, where))
            _add(Link("propbank", roleset, "verbnet", target, roles=pairs), draft)


def _read_members(path: Path, classes: ClassNames, draft: Draft) -> None:
    """Keys are a class number and a verb, as in 21.1-1-chip."""
    for key, frames in expect(read_json(path), dict, path, "the file").items():
        parts = text_of(key, path, "a verb").split("-")
        number = "-".join(part for part in parts if part[:1].isdigit())
        for frame in expect(frames, list, path, f"'{key}'"):
            target = text_of(frame, path, f"a frame of '{key}'")
            _add(Link("verbnet", classes.name(number), "framenet", target), draft)


def _read_roles(path: Path, classes: ClassNames, draft: Draft) -> None:
    for element in draft.xml(path).iter("vncls"):
        pairs = [(attribute(e, "vnrole"), attribute(e, "fnrole")) for e in element.iter("role")]
        source, target = classes.name(attribute(element, "class")), attribute(element, "fnframe")
        _add(Link("verbnet", source, "framenet", target, roles=[p for p in pairs if all(p)]), draft)
