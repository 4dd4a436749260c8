"""Draft PropBank frame files for a new word from the frames that it may evoke.

They are valid against PropBank's DTD 3.4, and `formats/propbank.py` reads them back.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from lxml import etree

from framebridge.errors import InputError
from framebridge.etl.markup import Element
from framebridge.model import Frame, LexicalUnit, Link, Resource, Role

_DOCTYPE = (
    '<!DOCTYPE frameset PUBLIC "-//PB//PropBank Frame v3.4 Transitional//EN" '
    '"http://propbank.org/specification/dtds/v3.4/frameset.dtd">'
)
_ALIAS_POS = {"": "v", "v": "v", "n": "n", "a": "j", "adv": "r", "prep": "p", "idio": "m"}
_RESOURCES = {"propbank": "English PropBank", "framenet": "FrameNet", "verbnet": "VerbNet"}
# The DTD's function tags, but for a few spatial ones. Any other is drafted as verb-specific.
_FUNCTION = re.compile(
    "PAG|PPT|GOL|CXN|COM|ADJ|CAU|PRP|MNR|EXT|LOC|REC|DIR|ADV|TMP|PRD|SRC|SE[1-6]"
)
_ARGUMENT = re.compile(r"ARG([0-7]$|M)")
_MAX_ARGUMENTS = 8


class Template(NamedTuple):
    """A frame to draft a roleset from, with its links to other resources."""

    resource: Resource
    frame: Frame
    score: float
    links: Sequence[Link]


def frameset(
    unit: LexicalUnit, templates: Sequence[Template], versions: Mapping[str, str]
) -> bytes:
    """A word's file, with a roleset for each template. `versions` are by resource."""
    root, lemma = etree.Element("frameset"), unit.lemma.replace(" ", "_")
    predicate = _add(root, "predicate", lemma=lemma)
    for sense, template in enumerate(templates, 1):
        frame = template.frame
        gloss = frame.definition if template.resource.kind == "propbank" else frame.name
        roleset = _add(predicate, "roleset", id=f"{lemma}.{sense:02}", name=gloss)
        _add(_add(roleset, "aliases"), "alias", lemma, pos=_ALIAS_POS.get(unit.pos, "x"))
        _carry_over(roleset, template, versions)
    return etree.tostring(
        root, encoding="utf-8", xml_declaration=True, doctype=_DOCTYPE, pretty_print=True
    )


def file_name(lemma: str) -> str:
    """A name that every system takes, and that no other lemma has.

    >>> file_name("give up"), file_name("../og/eller")
    ('give_up.xml', '%2E.%2Fog%2Feller.xml')
    """
    name = re.sub(r'^\.|[%/\\:*?"<>|]', lambda found: f"%{ord(found[0]):02X}", lemma)
    return f"{name.replace(' ', '_')}.xml"


def save_new(path: Path, content: bytes) -> bool:
    """Write a file unless there is one: it may hold a lexicographer's work."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return False
        file = path.open("xb")
        try:
            with file:
                file.write(content)
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise InputError(path, f"cannot be written ({error.strerror})") from error
    return True


def _carry_over(roleset: Element, template: Template, versions: Mapping[str, str]) -> None:
    resource, frame, score, stated = template
    arguments = _arguments(template)
    note = f"Drafted by framebridge from {resource.name}:{frame.name}, with a score of {score:.2f}."
    carried = {role.name for _, role in arguments}
    if left := [role.name for role in frame.roles if role.core and role.name not in carried]:
        note += f" PropBank has no number for {', '.join(left)}."
    _add(roleset, "note", note)
    itself = Link("", "", resource.name, frame.name, roles=[(name, name) for name in carried])
    links = [itself, *stated]

    def about(link: Link) -> dict[str, str]:
        name = link.target_resource
        return {
            "class": link.target,
            "resource": _RESOURCES.get(name, name),
            "version": versions[name],
        }

    roles = _add(roleset, "roles")
    for number, role in arguments:
        function = role.function if _FUNCTION.fullmatch(role.function) else "VSP"
        description = role.definition
        if resource.kind != "propbank":
            description = shorten(f"{role.name}: {role.definition}", 120).removesuffix(":")
        element = _add(roles, "role", descr=description, f=function, n=number)
        rolelinks = _add(element, "rolelinks")
        for link in links:
            for mine, theirs in link.roles:
                if mine == role.name:
                    _add(rolelinks, "rolelink", theirs, **about(link))
    lexlinks = _add(roleset, "lexlinks")
    for link in links:
        _add(lexlinks, "lexlink", **about(link), confidence=f"{score:.2f}", src="framebridge")


def _arguments(template: Template) -> list[tuple[str, Role]]:
    """A roleset's roles keep their numbers. Another frame's core roles are numbered in order."""
    roles = template.frame.roles
    if template.resource.kind == "propbank":
        return [(found[1], role) for role in roles if (found := _ARGUMENT.match(role.name))]
    core = [role for role in roles if role.core][:_MAX_ARGUMENTS]
    return [(str(number), role) for number, role in enumerate(core)]


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = etree.SubElement(parent, tag, {k: _legal(v) for k, v in attributes.items()})
    element.text = _legal(text) or None
    return element


def _legal(text: str) -> str:
    """XML has no way to write control characters."""
    return re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)
