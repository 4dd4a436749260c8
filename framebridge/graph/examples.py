"""Annotated sentences in the graph: one Example node for each annotated word."""

from collections.abc import Iterator

from framebridge.graph.connection import Graph, Row
from framebridge.graph.writer import Writer
from framebridge.model import Annotation, Label, Lexicon, Sentence, Span, frame_id

RETIRE = """MATCH (:Frame:Framebridge {resource: $name})<-[:ILLUSTRATES]-(n:Example)
    REMOVE n:Example SET n:Retired"""

# An Example holds its labels as lists of equal length, one a field.
_LABEL_LISTS = ("roles", "spans", "phrase_types", "functions", "null_instantiations")


def stage_examples(writer: Writer, lexicon: Lexicon, frame_label: str) -> None:
    writer.stage(
        f"""MATCH (frame:{frame_label} {{id: row.frame}}) USING INDEX SEEK frame:{frame_label}(id)
        WHERE frame:Framebridge
        CREATE (example:Framebridge:StagedExample)-[:ILLUSTRATES]->(frame)
        SET example = row.example""",
        _rows(lexicon),
    )


def replace_examples(writer: Writer, lexicon: Lexicon, summary: Row) -> None:
    """Give a stored lexicon other sentences, and leave its frames and alignments alone."""
    name = lexicon.resource.name
    stage_examples(writer, lexicon, "Frame")
    note = "MATCH (resource:Resource:Framebridge {name: $name}) SET resource += $summary"
    writer.commit([(RETIRE, {"name": name}), (note, {"name": name, "summary": summary})])


def read_examples(
    graph: Graph, resource: str, frame: str | None = None, per_unit: int = 5
) -> list[Sentence]:
    """Up to `per_unit` sentences for each unit of a resource, or of one of its frames."""
    rows = graph.read(
        f"""MATCH (frame:Frame:Framebridge {{resource: $resource{", name: $frame" * bool(frame)}}})
        CALL (frame) {{
            MATCH (example:Example)-[:ILLUSTRATES]->(frame)
            WITH example ORDER BY example.position
            WITH example.lemma AS lemma, example.pos AS pos, collect(example)[..$cap] AS chosen
            UNWIND chosen AS example RETURN example
        }}
        RETURN frame.name AS frame, properties(example) AS example ORDER BY example.position""",
        resource=resource,
        frame=frame,
        cap=per_unit,
    )
    return [_sentence(**row) for row in rows]


def read_valences(graph: Graph, frame: str) -> list[Row]:
    """Each unit's valence patterns in the frame of this id, the commonest first."""
    return graph.read(
        """MATCH (example:Example)-[:ILLUSTRATES]->(:Frame:Framebridge {id: $frame})
        WHERE example.valence <> ''
        RETURN example.lemma AS lemma, example.pos AS pos, example.valence AS valence,
            count(*) AS count
        ORDER BY lemma, pos, count DESC, valence""",
        frame=frame,
    )


def _rows(lexicon: Lexicon) -> Iterator[Row]:
    for position, sentence in enumerate(lexicon.sentences):
        for annotation in sentence.annotations:
            labels = [
                (x.role, _write_spans(x.spans), x.phrase_type, x.function, x.null_instantiation)
                for x in annotation.labels
            ]
            example = {
                "text": sentence.text,
                "sentence": sentence.id,
                "position": position,
                "lemma": annotation.lemma,
                "pos": annotation.pos,
                "target": _write_spans(annotation.target),
                "valence": annotation.valence(),
            }
            example.update(zip(_LABEL_LISTS, zip(*labels, strict=True), strict=False))
            yield {"frame": frame_id(lexicon.resource.name, annotation.frame), "example": example}


def _sentence(frame: str, example: Row) -> Sentence:
    columns = (example.get(key, ()) for key in _LABEL_LISTS)
    labels = [
        Label(role, _read_spans(spans), *rest) for role, spans, *rest in zip(*columns, strict=True)
    ]
    target = _read_spans(example["target"])
    annotation = Annotation(frame, example["lemma"], example["pos"], target, labels)
    return Sentence(example["text"], [annotation], example["sentence"])


def _write_spans(spans: list[Span]) -> str:
    """
    >>> _write_spans([Span(0, 4), Span(9, 12)])
    '0:4 9:12'
    """
    return " ".join(f"{start}:{end}" for start, end in spans)


def _read_spans(text: str) -> list[Span]:
    return [Span(*map(int, span.split(":"))) for span in text.split()]
