"""An SSSOM file, as links between frames and roles of other resources."""

from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.draft import Draft
from framebridge.etl.gold import read_gold


def read(path: Path, draft: Draft) -> None:
    for link in read_gold(draft.enter(path)):
        if not (link.source_resource and link.target_resource):
            cause = (
                f"does not name the resources of '{link.source}' and '{link.target}'. It needs "
                "the columns subject_id and object_id, with ids such as framenet:Commerce_buy"
            )
            raise InputError(path, cause)
        draft.add_link(link)
