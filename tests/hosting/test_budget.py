"""The budget's rules, on a memory that is counted by hand."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from roclab.hosting.budget import Budget

LIMIT, PATIENCE = 1000, 30


class Cache:
    def __init__(self, size=0):
        self.size = size

    def shrink(self):
        pass

    def clear(self):
        self.size = 0


def after_visits(*sizes, fixed=0):
    caches = [Cache(size) for size in sizes]
    budget = Budget(LIMIT, lambda: fixed + sum(cache.size for cache in caches))
    for cache in caches:
        budget.run(lambda: None, cache, 1)
    return budget, caches


def test_past_the_budget_the_least_recently_used_work_is_dropped():
    budget, caches = after_visits(300, 300, 300, 300)
    budget.run(lambda: None, caches[0], 1)
    budget.enforce()
    assert [cache.size for cache in caches] == [300, 0, 300, 300]


def test_work_that_is_in_use_is_not_dropped():
    budget, caches = after_visits(700, 400)
    assert budget.run(budget.enforce, caches[0], 1)
    assert [cache.size for cache in caches] == [700, 0]


@pytest.mark.parametrize(("size", "fits"), [(200, True), (300, False)])
def test_an_upload_is_refused_only_when_nothing_is_left_to_drop(size, fits):
    budget, caches = after_visits(200, 200, fixed=500)
    assert not budget.reserve(size)
    assert budget.reserve_by_dropping(size) == fits
    assert [cache.size for cache in caches] == [0, 0]


def test_a_small_upload_fits_where_a_large_one_does_not():
    budget, _ = after_visits(fixed=800)
    assert [budget.reserve(50), budget.reserve(1)] == [False, True]


def test_uploads_under_way_count_until_they_end():
    budget, _ = after_visits()
    assert [budget.reserve(400), budget.reserve(400)] == [True, False]
    budget.release(400)
    assert budget.reserve(400)


def test_a_large_run_waits_for_another_and_a_small_one_does_not():
    budget, _ = after_visits()
    order, is_waiting, later = [], threading.Event(), []

    @contextmanager
    def waiting():
        is_waiting.set()
        yield

    def first():
        later.append(pool.submit(budget.run, lambda: order.append("large"), Cache(), 200, waiting))
        assert is_waiting.wait(PATIENCE)
        pool.submit(budget.run, lambda: order.append("small"), Cache(), 1).result(PATIENCE)
        order.append("first")

    with ThreadPoolExecutor(2) as pool:
        budget.run(first, Cache(), 200)
        assert later[0].result(PATIENCE)
    assert order == ["small", "first", "large"]


def test_a_run_far_past_the_budget_is_stopped_and_its_work_dropped():
    budget, (cache,) = after_visits(0)

    def grow():
        cache.size = 2 * LIMIT
        for _ in range(100 * PATIENCE):
            time.sleep(0.01)

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(budget.run, grow, cache, 200)
        while not run.done():
            budget.enforce()
            time.sleep(0.01)
    assert (run.result(), cache.size) == (False, 0)


def test_a_run_that_fails_gives_up_its_turn():
    budget, _ = after_visits()
    with pytest.raises(ZeroDivisionError):
        budget.run(lambda: 1 / 0, Cache(), 200)
    assert budget.run(lambda: None, Cache(), 200, lambda: pytest.fail("It had to wait."))


def test_the_watch_rests_while_nothing_runs_and_a_run_wakes_it(monkeypatch):
    monkeypatch.setattr("roclab.hosting.budget._IDLE_POLL_SECONDS", 2 * PATIENCE)
    looks, ended = threading.Semaphore(0), threading.Event()
    budget = Budget(LIMIT, lambda: looks.release() or 0)
    threading.Thread(target=budget.watch, args=[ended], daemon=True).start()
    assert looks.acquire(timeout=PATIENCE)
    assert not looks.acquire(timeout=0.1)
    seen = []
    budget.run(lambda: seen.extend(looks.acquire(timeout=PATIENCE) for _ in range(3)), Cache(), 1)
    ended.set()
    assert seen == [True] * 3


def test_a_run_is_stopped_only_after_it_has_started_a_thread_since_it_could_hang_meanwhile():
    budget, steps = Budget(LIMIT, lambda: 2 * LIMIT), []

    def enforce_during_start(frame, event, argument):
        if event == "call" and frame.f_code.co_name == "start":
            budget.enforce()

    def work():
        sys.setprofile(enforce_during_start)
        threading.Thread(target=int).start()
        sys.setprofile(None)
        steps.append("started")
        budget.enforce()
        steps.append("went on")

    assert (budget.run(work, Cache(), 1), steps) == (False, ["started"])
