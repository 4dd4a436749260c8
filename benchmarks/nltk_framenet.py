"""NLTK's FrameNet reader: the baseline for reading, and an independent witness for tests."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from nltk import data
from nltk.corpus.reader.framenet import FramenetCorpusReader


def nltk_reader(release: Path, folder: Path, *, sentences: str = "*") -> FramenetCorpusReader:
    """A reader of a copy of `release` in `folder`, with the units' files that match `sentences`.

    The catalogue leaves out the four indexes that NLTK needs, so they are made from the files.
    """
    for pattern in ("frRelation.xml", "frame/*.xml", "fulltext/*.xml", f"lu/{sentences}.xml"):
        for file in release.glob(pattern):
            copy = folder / file.relative_to(release)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    frames, units, types = [], [], {}
    for file in sorted(folder.glob("frame/*.xml")):
        frame = ElementTree.parse(file).getroot()
        frames.append(f'<frame ID="{frame.get("ID")}" name="{frame.get("name")}"/>')
        for unit in frame.iterfind("{*}lexUnit"):
            if unit.get("status") == "Problem":  # Berkeley's index lacks these.
                continue
            units.append(f'<lu ID="{unit.get("ID")}" frameID="{frame.get("ID")}"/>')
        types |= {each.get("ID"): each.get("name") for each in frame.iterfind(".//{*}semType")}
    headers = (
        re.findall("<corpus.*?</corpus>", file.read_text("utf-8"), re.DOTALL)[0]
        for file in sorted(folder.glob("fulltext/*.xml"))
    )
    for name, elements in {
        "frameIndex": frames,
        "luIndex": units,
        "semTypes": [f'<semType ID="{i}" name="{n}" abbrev="{n}"/>' for i, n in types.items()],
        "fulltextIndex": headers,
    }.items():
        (folder / f"{name}.xml").write_text("\n".join([f"<{name}>", *elements, f"</{name}>"]))
    data.path.append(str(folder))  # NLTK opens files only below these folders.
    return FramenetCorpusReader(str(folder), [])
