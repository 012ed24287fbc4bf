"""The app without a browser. The test stands in for it, and sends acts as it would."""

import html
import json
import re

from streamlit.testing.v1 import AppTest

from dendrolect.resources import HOME


class Visitor:
    def __init__(self, **link):
        self.test, self.acts = AppTest.from_file(HOME / "app.py", default_timeout=60).run(), 0
        self.open(link={key: str(value) for key, value in link.items()})

    @property
    def work(self):
        return self.test.session_state["session"].work

    def run(self):
        assert not self.test.run().exception
        return self

    def act(self, kind, value=None, **rest):
        self.send(kind, value, **rest)
        return self.run()

    def send(self, kind, value=None, **rest):
        """Puts an act into the inbox, for the next run."""
        self.acts += 1
        act = {"kind": kind, "value": value, "work": self.work and self.work.key, "number": self.acts, **rest}
        saved = self.work and f"{self.work.key} {self.work.changes}"
        inbox = {"token": self.test.session_state["session"].token, "saved": saved, "acts": [act]}
        self.test.session_state["sync"] = {"inbox": inbox}
        return self.test

    def open(self, **what):
        return self.act("open", work=f"work{self.acts}", **what)

    def go(self, screen):
        self.test.switch_page(f"pages/{screen.lower()}.py")
        return self.run()

    def widget(self, kind, label):
        return next(widget for widget in self.test.get(kind) if widget.label == label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def sent(self, part):
        """The data of each of the browser's modules that has this part."""
        return [data for one in self.test.get("bidi_component") if part in (data := json.loads(one.proto.json))]

    def press(self, label):
        for field in self.sent("label"):
            if field["label"] == label:
                return self.act(**field["act"])
        return self.set("button", label, True)

    def look(self, **parts):
        vars(self.work.view).update(parts)
        return self.run()

    def markup(self):
        return "".join(element.proto.body for element in self.test.get("html"))

    def text(self):
        labels = [element.label for element in self.test.expander]
        return " ".join([html.unescape(re.sub("<[^>]*>", "", self.markup())), *self.test.caption.values, *labels])
