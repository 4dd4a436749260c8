"""One reader a format. A reader takes a path and adds what it finds to a Draft."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from framebridge.etl.draft import Draft
from framebridge.etl.formats import (
    berkeley,
    chinese,
    danish,
    dutch,
    korean,
    mappings,
    propbank,
    semlink,
    swedish,
    table,
    turkish,
    verbatlas,
    verbnet,
)


class Format(NamedTuple):
    read: Callable[[Path, Draft], None]
    kind: str  # of the resource
    files: str  # a regular expression for how the names of its files end, in lower case
    signature: str  # a regular expression that the start of such a file matches
    # What the reader takes: the file; the folder of like files, or the one file that the user
    # named; or always the folder, whose files are joined.
    takes: Literal["file", "files", "folder"] = "file"


# Berkeley's frameIndex.xml has frame elements too, but they are empty.
_NO_INDEX = r"\A(?![\s\S]*<frameIndex)[\s\S]*"

# The first that fits a file is taken.
FORMATS = {
    "salsa": Format(berkeley.read, "framenet", "xml", _NO_INDEX + r"<\w[^>]*>\s*<frame\s"),
    "berkeley": Format(berkeley.read, "framenet", "xml", _NO_INDEX + r"<frame\s", "files"),
    "propbank": Format(propbank.read, "propbank", "xml", r"<frameset[\s>]", "files"),
    "verbnet": Format(verbnet.read, "verbnet", "xml", r"<VNCLASS\s", "files"),
    "swedish": Format(swedish.read, "framenet", "xml", r"<LexicalResource[\s\S]*<feat\s"),
    "chinese-framenet": Format(chinese.read_framenet, "framenet", "xml", "<Frame_Info", "files"),
    "turkish-framenet": Format(turkish.read_framenet, "framenet", "xml", "<FRAMENET>"),
    "turkish-propbank": Format(turkish.read_propbank, "propbank", "xml", r'<FRAMESET id="TUR'),
    "semlink": Format(semlink.read, "links", "(pb-vn|vn-fn)2.json", "", "folder"),
    "korean": Format(korean.read, "framenet", "json", r'"lexeme"\s*:'),
    "dutch": Format(dutch.read, "framenet", "json", r'"frames"\s*:\s*\{'),
    "chinese-propbank": Format(chinese.read_propbank, "propbank", "json", r'-\d+"\s*:\s*\{\s*"ARG'),
    "verbatlas": Format(verbatlas.read, "verbatlas", "_frame_(info|ids).tsv", "", "folder"),
    "danish": Format(danish.read, "framenet", "csv|tsv|txt", r"udtryk\W+lemma\W+lemklas"),
    "sssom": Format(mappings.read, "links", "csv|tsv|txt", r"(?i)#\s*curie_map|\bsubject_id\b"),
    "table": Format(table.read, "table", "csv|tsv|tab|txt|xlsx|xlsm", ""),
}
