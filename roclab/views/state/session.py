"""What is kept for one visitor: their language and their settings. Nothing here is shared."""

import gc
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import pyarrow as pa
import streamlit as st

from roclab.language import LANGUAGES, Message, Translator, language_of

Value = TypeVar("Value")

# Arrow's own allocator keeps what each visitor's thread has freed. The system's gives it back.
pa.set_memory_pool(pa.system_memory_pool())


@dataclass
class Visit:
    """`opening` is the address's query until the first page is drawn; `address` is the next."""

    language: str
    opening: dict[str, str]
    address: dict[str, str] = field(default_factory=dict)
    renewals: Counter[str] = field(default_factory=Counter)
    page: str = ""
    home: Any = None


class Settings:
    """Named values that outlive their widgets. Public ones are kept in the address."""

    def __init__(self, *, public: bool = True) -> None:
        self.id = uuid4().hex
        self.public = public
        self.values: dict[str, Any] = {}

    def get(self, name: str, default: Value, parse: Callable[[str], Value]) -> Value:
        """`parse` reads the value from an address, and raises ValueError for a bad one."""
        if self.public and name not in self.values and name in visit().opening:
            with suppress(ValueError):
                self.values[name] = parse(visit().opening[name])
        value: Value = self.values.get(name, default)
        if self.public and value != default:
            visit().address[name] = written(value)
        return value

    def setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.values.update({name: value})

    def forget(self, *names: str) -> None:
        for name in names:
            self.values.pop(name, None)


def written(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def visit() -> Visit:
    if "visit" not in st.session_state:
        query = st.query_params.to_dict()
        asked = query.get("lang", "").lower()
        language = asked if asked in LANGUAGES else language_of(st.context.locale)
        st.session_state["visit"] = Visit(language, query)
    found: Visit = st.session_state["visit"]
    return found


def settings_of(scope: str, *, public: bool = True) -> Settings:
    return kept(f"settings-{scope}", None, lambda: Settings(public=public))


def kept(slot: str, inputs: object, make: Callable[[], Value]) -> Value:
    """Remember one value for this visitor, until its inputs change."""
    return _remembered(st.session_state.setdefault("kept", {}), slot, inputs, make)


def derived(slot: str, inputs: object, make: Callable[[], Value]) -> Value:
    """The same, for a value that can be worked out again and so may be dropped at any time."""
    return _remembered(workbench(), slot, inputs, make)


def _release(slots: dict[str, Any]) -> None:
    slots.clear()
    gc.collect()
    pa.default_memory_pool().release_unused()


@st.cache_resource(scope="session", show_spinner=False, on_release=_release)
def workbench() -> dict[str, Any]:
    """Streamlit drops this when the visitor disconnects, long before the rest of the session."""
    return {}


def _remembered(
    slots: dict[str, Any], slot: str, inputs: object, make: Callable[[], Value]
) -> Value:
    found = slots.get(slot)
    if found is None or found[0] != inputs:
        found = slots[slot] = None  # Free the old value before the new one is made.
        found = slots[slot] = (inputs, make())
    value: Value = found[1]
    return value


def translator() -> Translator:
    """For places that read Markdown, which is most of Streamlit. Others use its `plain`."""
    return Translator(visit().language, code_span)


def say(text: str | Message, /, **values: object) -> str:
    """Translate a single message."""
    return translator()(text, **values)


def code_span(text: str) -> str:
    """Fence a user's text, so that Markdown makes no link, image or formula of it.

    >>> code_span("a`b")
    '`` a`b ``'
    """
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
