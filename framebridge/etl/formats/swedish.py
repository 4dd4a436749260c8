"""Swedish FrameNet, in LMF: a Sense for each frame, described by feat elements."""

import re
from pathlib import Path

from framebridge.etl.draft import Draft, joined
from framebridge.etl.markup import attribute, line_of
from framebridge.etl.words import lemma_of
from framebridge.model import LexicalUnit, Link, Role

_SENSE_NUMBER = re.compile(r"\.\.\d+$")  # of SALDO, as in köpa..1


def read(path: Path, draft: Draft) -> None:
    for sense in draft.xml(path).iter("{*}Sense"):
        name = attribute(sense, "id").removeprefix("swefn--")
        frame = draft.define_frame(name, "", line_of(sense))
        if frame is None:
            continue
        for feat in sense.iterchildren("{*}feat"):
            kind, value, line = attribute(feat, "att"), attribute(feat, "val"), line_of(feat)
            if not value:
                continue
            if kind == "definition":
                frame.definition = joined(frame.definition, value)
            elif kind in ("coreElement", "peripheralElement"):
                draft.add_role(frame, Role(value, kind == "coreElement"), line)
            elif kind == "LU":
                lemma = lemma_of(_SENSE_NUMBER.sub("", value))
                draft.add_unit(frame, LexicalUnit(lemma, name=value), line)
            elif kind == "BFNID":
                draft.add_link(Link(draft.lexicon.resource.name, name, "framenet", value, "exact"))
            elif kind == "semanticType":
                frame.semantic_types.append(value)
