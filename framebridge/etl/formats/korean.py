"""Korean FrameNet: units in KFN_lus.json, and sentences in BIO columns beside it."""

from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.draft import Draft
from framebridge.etl.formats.records import expect, text_of
from framebridge.etl.spans import token_spans
from framebridge.etl.text import clean, read_fields, read_json, read_start
from framebridge.etl.words import lemma_of, part_of_speech
from framebridge.model import Annotation, Label, LexicalUnit, Sentence, Span

_POS = {"j": "prep", "m": "a", "e": "c"}  # postposition, determiner, verb ending


def read(path: Path, draft: Draft) -> None:
    for number, value in expect(read_json(draft.enter(path)), dict, path, "the file").items():
        entry = expect(value, dict, path, f"unit {number}")
        word, tag, name = (
            text_of(entry.get(key), path, f"'{key}' of unit {number}")
            for key in ("lexeme", "pos", "frame")
        )
        if not name:
            draft.note("incomplete", f"the unit '{word}' has no frame")
            continue
        frame = draft.frame(name)
        frame.number = str(entry["fid"]) if isinstance(entry.get("fid"), int) else frame.number
        draft.add_unit(frame, _unit(word, tag))
    if draft.wants_costly_sentences:
        _read_sentences(path, draft)


def _unit(word: str, tag: str) -> LexicalUnit:
    return LexicalUnit(lemma_of(word), _POS.get(tag) or part_of_speech(tag), name=f"{word}.{tag}")


def _read_sentences(units: Path, draft: Draft) -> None:
    """The repository has units in resource/1.2/ and sentences in data/1.2/."""
    folder = units.absolute().parent
    folders = [folder, folder.parent.parent / "data" / folder.name]
    for file in dict.fromkeys(file for each in folders for file in sorted(each.glob("*.tsv"))):
        if not read_start(file).startswith("#anno-id"):
            continue
        for line, rows in _blocks(draft.enter(file)):
            sentence = _sentence(rows)
            if sentence.annotations:
                draft.merge_sentence(sentence.text, sentence, line)
            else:
                draft.note("incomplete", "an annotation has no target", line)


def _blocks(file: Path) -> list[tuple[int, list[list[str]]]]:
    """The token rows of each annotation: number, word, unit, frame, BIO tag."""
    blocks: list[tuple[int, list[list[str]]]] = []
    for line, fields in read_fields(file):
        if fields[0].startswith("#anno-id"):
            blocks.append((line, []))
        elif not fields[0].startswith("#"):
            if len(fields) < 5:
                raise InputError(file, "a token needs five columns", line)
            blocks[-1][1].append([clean(field) for field in fields[:5]])
    return blocks


def _sentence(rows: list[list[str]]) -> Sentence:
    tokens = [row[1] for row in rows]
    annotations: list[Annotation] = []
    labels: dict[str, Label] = {}
    previous = ""
    for span, (_, _, name, frame, tag) in zip(token_spans(tokens), rows, strict=True):
        if frame != "_":
            if not annotations:
                unit = _unit(*name.rpartition(".")[::2])
                annotations.append(Annotation(frame, unit.lemma, unit.pos))
            annotations[0].target.append(span)
        role = tag[2:]
        if role:
            spans = labels.setdefault(role, Label(role)).spans
            continued = tag.startswith("I") and role == previous
            spans.append(Span(spans.pop().start, span.end) if continued else span)
        previous = role
    for annotation in annotations:
        annotation.labels = list(labels.values())
    return Sentence(" ".join(tokens), annotations)
