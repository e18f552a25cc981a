import pytest

from tests.command import Command


@pytest.fixture
def command(tmp_path):
    """Each test has a folder of its own, since all that is in it gets graded."""
    return Command(tmp_path)
