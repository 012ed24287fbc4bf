import threading
from unittest.mock import Mock

from streamlit.testing.v1 import AppTest

from dendrolect import durations
from dendrolect.jobs.progress import Pace, forecast
from dendrolect.ui import progress
from tests.screens.visitor import Visitor


def test_a_long_job_says_how_long(monkeypatch):
    monkeypatch.setattr("dendrolect.jobs.progress.time", Mock(monotonic=iter([0, 30, 31, 40]).__next__))
    pace = Pace("Job", expected=180)
    # Setting up took half a minute. After that, 2% took ten seconds, and 97% are left.
    assert list(map(pace.in_words, (0, 0.01, 0.012, 0.03))) == [
        *(f"Job… {share}%, about 3 min left" for share in (0, 1, 1)),
        "Job… 3%, about 8 min left",
    ]
    assert [forecast("Job", seconds) for seconds in (59, 130)] == ["", "Job will take about 2 minutes."]


def test_a_long_run_is_announced_before_it_starts(monkeypatch):
    """At a second a draw, whatever this machine would take."""
    monkeypatch.setattr(durations, "of_run", lambda distances, linkage, method, draws: draws)
    visitor = Visitor().go("Stability")
    assert "Recovery" not in visitor.text() and "This will take about 17 minutes." in visitor.text()
    assert "about 2 minutes" in visitor.set("number_input", "Draws, up to 10,000", 100).text()


def test_heavy_jobs_take_turns(monkeypatch):
    waits, ended = threading.Event(), []
    bar = Mock(progress=lambda share, text: "waiting" in text and waits.set())
    monkeypatch.setattr(progress, "st", Mock(session_state={"progress_places": (Mock(), bar, Mock())}))
    # Each look at the clock is ten seconds later.
    monkeypatch.setattr(progress, "time", Mock(monotonic=iter(range(0, 10_000, 10)).__next__))

    def second():
        with progress.progress_bar("Second") as report:
            report(0.5)
        ended.append("second")

    with progress.progress_bar("First") as report:
        report(0.5)
        (thread := threading.Thread(target=second)).start()
        assert waits.wait(30)
        ended.append("first")
    thread.join()
    assert ended == ["first", "second"]


def files_of_kichwa():
    from dendrolect.analysis import Analysis
    from dendrolect.export.bundle import Bundle
    from dendrolect.project.examples import example
    from dendrolect.ui import progress
    from dendrolect.ui.screens.export import files

    progress.make_room()
    files.show(Bundle(analysis := Analysis(example("kichwa"))), analysis)


def test_a_slow_file_is_made_before_it_is_offered(monkeypatch):
    monkeypatch.setattr(durations, "of_files", lambda _: {"working.xlsx": 130})
    page = AppTest.from_function(files_of_kichwa, default_timeout=60).run()

    def is_offered():
        return "working.xlsx" in [button.label for button in page.get("download_button")]

    assert any("with the working. This will take about 2 minutes." in text.proto.body for text in page.get("html"))
    assert not is_offered()
    next(button for button in page.button if button.label == "Make working.xlsx").click().run()
    assert is_offered()
