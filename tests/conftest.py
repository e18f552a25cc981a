import gc
import os

import pytest
from hypothesis import settings

# The tests run side by side, and spare threads of linear algebra would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)  # As in the command.

pytest.register_assert_rewrite("tests.command", "tests.answers.ours", "tests.browser.dashboard")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    from tests.command import Command

    return Command(tmp_path_factory.mktemp("files"))
