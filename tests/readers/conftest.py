import pytest

from tests.readers.files import Inspector


@pytest.fixture
def inspect(tmp_path, capsys):
    return Inspector(tmp_path, capsys)
