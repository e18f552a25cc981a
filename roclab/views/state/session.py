"""One visitor's language, page and address, and the objects that outlive a run."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from roclab.language import LANGUAGES, language_of

Value = TypeVar("Value")


@dataclass
class Session:
    """`opening` is the address's query until the first page is drawn; `address` is the next.

    `visits` counts the changes of page. `listeners` hear the browser's reports, of which the
    last was made at `heard`.
    """

    language: str
    opening: dict[str, str]
    id: str = field(default_factory=lambda: uuid4().hex)
    address: dict[str, str] = field(default_factory=dict)
    renewals: Counter[str] = field(default_factory=Counter)
    page: str = ""
    visits: int = 0
    listeners: dict[str, Callable[[dict[str, Any]], None]] = field(default_factory=dict)
    heard: float = 0
    parts: dict[str, Any] = field(default_factory=dict)


def session() -> Session:
    if "session" not in st.session_state:
        query = st.query_params.to_dict()
        asked = query.get("lang", "").lower()
        language = asked if asked in LANGUAGES else language_of(st.context.locale)
        st.session_state["session"] = Session(language, query)
    found: Session = st.session_state["session"]
    return found


def part(name: str, make: Callable[[], Value]) -> Value:
    """Give a part of the visitor's state, made at first use. Unlike the cache, it stays."""
    parts = session().parts
    if name not in parts:
        parts[name] = make()
    value: Value = parts[name]
    return value
