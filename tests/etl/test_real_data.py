"""Each real resource against counts taken from its files without our readers."""

import csv
import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from benchmarks.nltk_framenet import nltk_reader
from framebridge.errors import UnavailableError
from framebridge.etl import catalogue, report
from framebridge.etl.lexicons import read_named, read_path
from framebridge.etl.recognise import recognise
from framebridge.etl.sources import locate
from framebridge.progress import SILENT
from framebridge.settings import Settings

REAL = Path(__file__).parents[3] / "shared" / "data"
SETTINGS = replace(Settings.from_environment(), data=REAL, sources=("folder", "packages"))

pytestmark = pytest.mark.skipif(not REAL.is_dir(), reason="the real data is not here")


def files(name):
    try:
        return locate(name, SETTINGS, SILENT)
    except UnavailableError as error:
        pytest.skip(str(error))


@cache
def text(folder, pattern):
    whole = "".join(file.read_text("utf-8", "replace") for file in sorted(folder.glob(pattern)))
    return re.sub("<!--.*?-->", "", whole, flags=re.DOTALL)


def found(expression, folder, pattern="**/*.xml"):
    return re.findall(expression, text(folder, pattern), re.MULTILINE)


def berkeley(folder):
    frames = found(r"(?s)<frame .*?</frame>", folder, "frame/*.xml")
    frames = [each for each in frames if 'name="Other_sense"' not in each.partition(">")[0]]
    counts = {
        "frames": len(frames),
        "roles": sum(len(set(re.findall(r'<FE [^>]*\bname="(.*?)"', each))) for each in frames),
        "units": sum(each.count("<lexUnit ") for each in frames),
    }
    if relations := text(folder, "frRelation.xml"):
        counts["relations"] = relations.count("<frameRelation ")
        counts["role_relations"] = relations.count("<FERelation ")
    return counts


def propbank(folder):
    rolesets = found(r'(?s)<roleset\b[^>]*?\bid="([^"]+)"(.*?)</roleset>', folder)
    roles = {
        (id, number.upper(), number in "mM" and "".join(re.findall(r'\bf="(.*?)"', role)).upper())
        for id, body in rolesets
        for role in re.findall(r"<role\s[^>]*>", body)
        for number in re.findall(r'\bn="([^"]+)"', role)
    }
    return {"frames": len(dict(rolesets)), "roles": len(roles)}


def korean(folder):
    units = json.loads(text(folder, "*.json")).values()
    return {"frames": len({unit["frame"] for unit in units}), "units": len(units)}


def danish(folder):
    rows = csv.DictReader(text(folder, "*.csv").splitlines(), delimiter="\t", quoting=3)
    return {"frames": len({row["frame"].strip() for row in rows} - {"NULL", ""})}


def dutch(folder):
    uses = [f for word in json.loads(text(folder, "*.json")).values() for f in word["frames"]]
    return {"frames": len(set(uses)), "units": len(uses)}


def chinese(folder):
    rolesets = json.loads(text(folder, "*.json"))
    return {"frames": len(rolesets), "roles": sum(map(len, rolesets.values()))}


def atlas(folder):
    return {
        "frames": len(found(r"^\wa:\d+f\t", folder, "*_frame_i*.tsv")),
        "synsets": len(set(found(r"^bn:\w+", folder, "*_bn2va.tsv"))),
        "links": len(found(r"^\S+>va:", folder, "pb2va.tsv")),
    }


def semlink(folder):
    classes = json.loads(text(folder, "pb-vn2.json")).values()
    return {"propbank links": sum(map(len, classes))}


WITNESSES = {
    "berkeley": berkeley,
    "propbank": propbank,
    "korean": korean,
    "danish": danish,
    "dutch": dutch,
    "chinese-propbank": chinese,
    "verbatlas": atlas,
    "semlink": semlink,
    "turkish-framenet": lambda folder: {"frames": len(found("<FRAME ", folder))},
    "turkish-propbank": lambda folder: {"frames": len(set(found('<FRAMESET id="(.*?)"', folder)))},
    "verbnet": lambda folder: {"frames": len(found(r"<VN(?:SUB)?CLASS\s", folder))},
}


@pytest.mark.parametrize("name", catalogue.entries())
def test_a_resource_of_the_catalogue_is_read_whole(name):
    entry = catalogue.entries()[name]
    folder = files(entry.files)
    assert recognise(folder)[0] == entry.format
    lexicon = read_named(name, SETTINGS, SILENT)
    counts = report.counts(lexicon)
    counts["propbank links"] = sum(link.source_resource == "propbank" for link in lexicon.links)
    expected = WITNESSES[entry.format](folder)
    text.cache_clear()
    assert {kind: counts[kind] for kind in expected} == expected


@pytest.mark.parametrize(
    ("path", "language", "file", "name"),
    [
        ("verbatlas-1.0.3", "en", "verbatlas-1.0.3/VA_frame_ids.tsv", r"^va:\w+\t(\S+)"),
        ("framenet-pt/lexicon.tsv", "pt", "framenet-pt/lexicon.tsv", r"\n([^\t]+)"),
    ],
)
def test_a_resource_outside_the_catalogue(path, language, file, name):
    lexicon = read_path(
        REAL / path, name="a", language=language, settings=SETTINGS, progress=SILENT
    )
    assert len(lexicon.frames) == len(set(found(name, REAL, file)))


def test_framenet_agrees_with_nltk(tmp_path):
    """On every frame, and on the sentences of one unit in a hundred."""
    theirs = nltk_reader(files("framenet_v17"), tmp_path, sentences="lu*00")
    options = {"name": "a", "language": "en", "settings": SETTINGS, "progress": SILENT}
    ours = read_path(tmp_path, sentences=True, **options)
    assert {(f.name, f.number, role.name, role.core) for f in ours.frames for role in f.roles} == {
        (e.frame.name, str(e.frame.ID), e.name, "Core" in e.coreType) for e in theirs.fes()
    }
    assert {(r.type, r.child, r.parent, *pair) for r in ours.relations for pair in r.roles} == {
        (r.type.name, r.subFrameName, r.superFrameName, pair.subFEName, pair.superFEName)
        for r in theirs.frame_relations()
        for pair in r.feRelations
    }
    units = {(frame.name, unit.name) for frame in ours.frames for unit in frame.units}
    assert {(unit.frame.name, unit.name) for unit in theirs.lus()} <= units

    labels = {
        (sentence.text, annotation.frame, label.role, *span)
        for sentence in ours.sentences
        for annotation in sentence.annotations
        for label in annotation.labels
        for span in label.spans
    }
    expected = {
        (sentence.text, sentence.frame.name, role, start, end)
        for file in tmp_path.glob("lu/*.xml")
        for sentence in theirs.lu(int(file.stem[2:])).exemplars
        if sentence.get("Target")
        for start, end, role in sentence.FE[0]
    }
    assert len(expected) > 2000 and expected <= labels
