"""Drives the pages without a browser."""

import json
import time
from urllib.parse import parse_qsl
from uuid import uuid4

from bs4 import BeautifulSoup
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash


def opened(page="", **query):
    app = AppTest.from_string("from roclab.views import run; run()", default_timeout=60)
    app._bidi_component_manager = BidiComponentManager()  # Or it searches every installed package.
    app.query_params.update(query)
    app._page_hash = calc_hash(page) if page else ""  # switch_page knows only script files.
    app.run()
    assert not app.exception
    return app


def turn_to(app, page):
    app._page_hash = calc_hash(page or "show")
    assert not app.run().exception


def upload(app, *texts, held_out=False, names=()):
    names = names or [f"file{at}" for at in range(len(texts))]
    files = [(f"{n}.csv", text.encode(), "text/csv") for n, text in zip(names, texts, strict=True)]
    app.file_uploader[held_out].set_value(files).run()


def markup(app):
    """All that the page writes as HTML of its own."""
    return BeautifulSoup("".join(part.proto.body for part in app.get("html")), "html.parser")


def shown_text(app):
    """The words of the main area, but for the explorer's."""
    texts = (*app.main.markdown, *app.main.caption, *app.main.info, *app.main.warning)
    return " ".join([markup(app).text, *(each.value for each in texts)])


def table_rows(app, title):
    (html,) = [part.proto.body for part in app.get("html") if title in part.proto.body]
    lines = BeautifulSoup(html, "html.parser").select("tbody tr")
    return [[cell.text for cell in line.find_all(["th", "td"])] for line in lines]


def sent_with(app, key):
    """The data of the one component that is sent this key."""
    sent = [json.loads(part.proto.json) for part in app.get("bidi_component")]
    (data,) = [each for each in sent if key in each]
    return data


def payload_of(app):
    return json.loads(sent_with(app, "payload")["payload"])


def explorer_markup(app):
    return BeautifulSoup(payload_of(app)["html"], "html.parser")


def address(app):
    """The query that the page writes into the browser's address."""
    return dict(parse_qsl(sent_with(app, "query")["query"]))


def type_threshold(app, threshold):
    """Report a θ as the explorer does. AppTest has no way to set a component's state."""
    report = {"threshold": threshold, "to": sent_with(app, "payload")["to"], "at": time.time_ns()}
    states, page = app._tree.get_widget_states(), app.get("bidi_component")[-1]
    states.widgets.add(id=page.proto.id, json_value=json.dumps({"report": report}))
    assert not app._run(states).exception


def explorer_text(app):
    """What the explorer's slots show at first."""
    payload = payload_of(app)
    return {name: texts[payload["start"]] for name, texts in payload["stops"]["text"].items()}


def selector(app, label):
    return next(box for box in app.selectbox if box.label == label)


def add(app, name, content):
    add_together(app, {name: content})


def add_together(app, files):
    """Add files to those in the box. `set_value` would give the others new ids."""
    for name, content in files.items():
        data = content if isinstance(content, bytes) else content.encode()
        app.added = [*getattr(app, "added", ()), (uuid4().hex, name, data, "")]
    _send_files(app)


def remove(app, name):
    app.added = [file for file in app.added if file[1] != name]
    _send_files(app)


def _send_files(app):
    app.file_uploader[0]._files = app.added
    assert not app.run().exception


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    assert not app.run().exception


def is_asking(app):
    return any(button.label == "Continue" for button in app.button)


def answer(app, *words):
    """Pick the options that have these words, and go on."""
    for word in words:
        radio = next(each for each in app.radio if any(word in label for label in each.options))
        radio.set_value(next(at for at, label in enumerate(radio.options) if word in label))
    press(app, "Continue")


def change(app, **fields):
    """Open the form from the data line, fill in fields by their labels, and apply."""
    press(app, "How the file was read")
    fill(app, **fields)
    press(app, "Apply")


def fill(app, **fields):
    boxes = [*app.main.selectbox, *app.main.multiselect, *app.main.checkbox]
    for label, value in fields.items():
        next(box for box in boxes if box.label == label.replace("_", " ")).set_value(value)


def counts(app):
    payload = payload_of(app)
    table = payload["stops"]["counts"]
    return {key: table[key][payload["start"]] for key in ("tp", "fp", "fn", "tn")}


def threshold_of(app):
    payload = payload_of(app)
    return payload["stops"]["thresholds"][payload["start"]]
