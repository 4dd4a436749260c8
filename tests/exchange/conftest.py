import pytest

from framebridge.jobs.verdicts import mirror
from tests import trade


@pytest.fixture
def aligned(empty):
    yield trade.fill(empty)
    if (file := empty.settings.home / "verdicts.sssom.tsv").exists():
        file.unlink()
    mirror(empty)  # so that no mirroring is still under way in the next test
