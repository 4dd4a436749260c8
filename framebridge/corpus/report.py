"""The one shape of every result: printed as tables or JSON, stored, and shown in the dashboard."""

from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]
SAMPLE = 100  # rows that a report keeps of what a job streams into a file


@dataclass(slots=True)
class Report:
    kind: str
    summary: Row
    tables: dict[str, list[Row]] = field(default_factory=dict)

    def as_json(self) -> Row:
        return {"kind": self.kind, "summary": self.summary, **self.tables}


def ratio(part: float, whole: float) -> float | None:
    """A share to four places. A share of nothing is missing, not zero."""
    return round(part / whole, 4) if whole else None


def scores(correct: int, predicted: int, gold: int) -> Row:
    """Counts, precision, recall and F1.

    >>> list(scores(1, 2, 4).values())
    [1, 1, 3, 0.5, 0.25, 0.3333]
    """
    return {
        "correct": correct,
        "false_positive": predicted - correct,
        "false_negative": gold - correct,
        "precision": ratio(correct, predicted),
        "recall": ratio(correct, gold),
        "f1": ratio(2 * correct, predicted + gold),
    }
