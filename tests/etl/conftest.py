from functools import partial

import pytest

from tests.etl import samples


@pytest.fixture
def settings(tmp_path):
    return samples.settings_in(tmp_path)


@pytest.fixture
def read(settings):
    return partial(samples.read, settings=settings)


@pytest.fixture
def write(tmp_path):
    """Save a text, with → for a tab, or bytes."""

    def write(content, name="file.tsv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(content.replace("→", "\t").encode() if is_text else content)
        return path

    return write
