import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.command", "tests.answers.ours", "tests.browser.dashboard")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    from tests.command import Command

    return Command(tmp_path_factory.mktemp("files"))
