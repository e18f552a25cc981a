"""Keeps a server within its memory budget, as the system measures it. Each step costs more:

1. Large runs take turns, so that their passing needs do not add up.
2. Past the budget, idle visitors' caches are dropped, the least recently used first.
3. An upload is refused if it would leave too little room to work in.
4. A run that alone takes the server far past its budget is stopped.
"""

import ctypes
import gc
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Protocol
from weakref import WeakKeyDictionary

import pyarrow as pa

from roclab.hosting.memory import resident

# Shares of the budget.
_FOR_RUNS = 0.25  # What the runs under way may expect to need, together.
_SMALL = 0.0025  # A run that needs less does not wait.
_FOR_UPLOADS = 0.75  # What cannot be dropped, the libraries included.
_FOR_SMALL_UPLOADS = 0.9  # So that a few large files do not shut out a whole class.
_STOP_AT = 1.05  # A run stops only between two steps, which must end before a quarter over.
_POLL_SECONDS = 0.02
_IDLE_POLL_SECONDS = 1

# Arrow's own allocator keeps what each visitor's thread has freed. The system's gives it back.
pa.set_memory_pool(pa.system_memory_pool())


class Cache(Protocol):
    """One visitor's work, all of which can be done again."""

    def shrink(self) -> None:
        """Drop what is quick to make again, or is not on screen."""

    def clear(self) -> None:
        """Drop everything."""


class _Stopped(BaseException):
    """Not an Exception, so that no reader takes it for a fault of the file."""


@dataclass(eq=False)
class _Turn:
    need: float
    thread: int
    cache: Cache | None = None
    can_stop: bool = False
    is_stopping: bool = False


class Budget:
    """The memory of one process, in bytes. `used` measures it."""

    def __init__(self, limit: int, used: Callable[[], int] = resident) -> None:
        self.limit = limit
        self._used = used
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)
        self._waiting: deque[_Turn] = deque()
        self._running: list[_Turn] = []
        # With the need of each one's last run, which was longest ago for the first.
        self._idle: WeakKeyDictionary[Cache, float] = WeakKeyDictionary()
        self._arriving = 0

    def run(
        self,
        work: Callable[[], object],
        cache: Cache,
        need: float,
        waiting: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> bool:
        """Do a visitor's work in its turn, and say whether there was memory to finish it.

        `need` is a guess at the bytes that it takes. Work that needs none is never stopped.
        Any wait is spent inside `waiting`.
        """
        turn = _Turn(min(need, _FOR_RUNS * self.limit), threading.get_ident(), cache)
        try:
            self._enter(turn, waiting)
            if _finishes(work, turn, self._lock):
                return True
            cache.clear()
            trim_memory()
            return False
        finally:
            self._leave(turn)

    def reserve(self, size: int) -> bool:
        """Set room aside for an upload, if it is there as things stand. `release` undoes this."""
        with self._lock:
            share = _FOR_UPLOADS if self._is_large(size) else _FOR_SMALL_UPLOADS
            fits = self._used() + self._arriving + size <= share * self.limit
            self._arriving += size if fits else 0
            return fits

    def reserve_by_dropping(self, size: int) -> bool:
        """Set room aside for an upload, once the large runs have ended, by dropping caches."""
        turn = _Turn(_FOR_RUNS * self.limit, threading.get_ident())
        try:
            self._enter(turn, nullcontext)
            return self._drop_until(lambda: self.reserve(size))
        finally:
            self._leave(turn)

    def release(self, size: int) -> None:
        with self._lock:
            self._arriving -= size

    def watch(self, ended: threading.Event) -> None:
        """Enforce the budget until the server has ended: many times a second, during a run."""
        while not ended.wait(_POLL_SECONDS):
            self.enforce()
            with self._lock:
                self._changed.wait_for(lambda: self._running, _IDLE_POLL_SECONDS)

    def enforce(self) -> None:
        """Drop caches while past the budget. If still far past it, stop the neediest run."""
        if self._idle and self._drop_until(lambda: self._used() <= self.limit):
            return
        if self._used() <= _STOP_AT * self.limit:
            return
        with self._lock:
            turns = [turn for turn in self._running if turn.can_stop]
            if turns and not any(turn.is_stopping for turn in self._running):
                turn = max(turns, key=lambda turn: turn.need)
                if not _is_starting_another(turn.thread):
                    turn.is_stopping = True
                    _stop(turn.thread)

    def _drop_until(self, is_enough: Callable[[], bool]) -> bool:
        while not is_enough():
            with self._lock:
                cache, need = next(iter([*self._idle.items()]), (None, 0))
                if cache is not None:
                    del self._idle[cache]
                    cache.clear()
            if cache is None:
                trim_memory()
                return is_enough()
            if self._is_large(need):
                trim_memory()
        return True

    def _is_large(self, need: float) -> bool:
        return need >= _SMALL * self.limit

    def _enter(self, turn: _Turn, waiting: Callable[[], AbstractContextManager[object]]) -> None:
        with self._lock:
            self._waiting.append(turn)
            if self._begin(turn):
                return
        with waiting(), self._lock:
            self._changed.wait_for(lambda: self._begin(turn))

    def _begin(self, turn: _Turn) -> bool:
        """Start a turn if it is small, or is the first in line and there is room for it."""
        if self._is_large(turn.need):
            needs = [each.need for each in self._running if self._is_large(each.need)]
            if turn is not self._waiting[0] or sum(needs) + turn.need > _FOR_RUNS * self.limit:
                return False
        self._waiting.remove(turn)
        self._running.append(turn)
        if turn.cache is not None:
            self._idle.pop(turn.cache, None)
            for cache in [*self._idle]:
                cache.shrink()
        self._changed.notify_all()
        return True

    def _leave(self, turn: _Turn) -> None:
        if self._is_large(turn.need):
            pa.default_memory_pool().release_unused()
        with self._lock:
            if turn in self._waiting:
                self._waiting.remove(turn)
            else:
                self._running.remove(turn)
                if turn.cache is not None:
                    self._idle[turn.cache] = turn.need
            self._changed.notify_all()


def trim_memory() -> None:
    """Return the memory of what was dropped to the system."""
    gc.collect()
    pa.default_memory_pool().release_unused()


def _finishes(work: Callable[[], object], turn: _Turn, lock: threading.RLock) -> bool:
    """Do the work, which is the only code that a stop can land in."""
    try:
        try:
            turn.can_stop = turn.need > 0
            work()
        finally:
            with lock:
                turn.can_stop = False
            time.sleep(0)  # A stop that was raised just before lands here at the latest.
    except (_Stopped, MemoryError):
        return False
    return True


def _is_starting_another(thread: int) -> bool:
    """Say whether a stop could land in a new thread, which this one would then wait for forever."""
    stack = traceback.walk_stack(sys._current_frames()[thread])
    return any(frame.f_code is threading.Thread.start.__code__ for frame, _ in stack)


def _stop(thread: int) -> None:
    """Raise `_Stopped` in a thread, as Ctrl+C raises KeyboardInterrupt in the main one."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stopped))
