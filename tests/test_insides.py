"""What we take from Streamlit and vl-convert beyond their promises. If one fails after an upgrade, mend its module."""

import re

import pandas as pd
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed
from streamlit.testing.v1 import AppTest

from dendrolect.export import converter
from dendrolect.figures.figure import Drawing, Figure, by, table


def test_streamlit_knows_a_large_element_by_its_content():
    def sent(since, place):
        message = ForwardMsg()
        message.delta.new_element.bidi_component.json = f'{{"since": {since}, "rows": "{"x" * 200_000}"}}'
        message.metadata.delta_path[:] = [place]
        populate_hash_if_needed(message)
        assert message.metadata.cacheable
        return message.hash

    assert sent(1, place=0) == sent(1, place=5) != sent(2, place=0)


def drawing_from_a_thread():
    import threading

    import streamlit as st

    from dendrolect.ui.streamlit_insides import may_draw

    thread = may_draw(threading.Thread(target=st.text, args=("from a thread",)))
    thread.start()
    thread.join()


def test_another_thread_can_draw():
    assert AppTest.from_function(drawing_from_a_thread).run().text[0].value == "from a thread"


def test_the_converters_svg_is_as_we_read_it():
    marks = table("rows").mark_text(clip=True, fontSize=11, align="right", color="#0072b2")
    drawing = Drawing(marks.encode(**by(x="30", y="20", text="datum.name")))
    figure = Figure(drawing, {"rows": pd.DataFrame({"name": ["a < b"]})}, "", size=(50, 50))
    markup = converter.markup_of(figure, "Own")
    ((attributes, text),) = converter.TEXT.findall(markup)
    given = dict(re.findall(r'([\w-]+)="([^"]*)"', attributes))
    assert (text, given["font-size"], given["text-anchor"], given["paint-order"]) == (
        "a &lt; b",
        "11px",
        "end",
        "stroke",
    )
    assert given["transform"].startswith("translate(30,") and not given.keys() & {"x", "y"}
    assert converter.COLOUR.search(attributes)[2] == "0072b2"
    assert len(re.findall(r'id="clipOwn-|url\(#clipOwn-', markup)) == 2 and "svg" not in markup
