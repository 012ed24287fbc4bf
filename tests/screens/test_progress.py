import threading
from unittest.mock import Mock

from dendrolect.progress import in_words
from dendrolect.ui import progress


def test_a_long_job_says_how_long():
    assert [in_words("Job", 0.02, seconds) for seconds in (1, 6)] == ["Job… 2%", "Job… 2%, about 5 min left"]


def test_heavy_jobs_take_turns(monkeypatch):
    waits, ended = threading.Event(), []
    place = Mock(progress=lambda share, text: "waiting" in text and waits.set())
    monkeypatch.setattr(progress, "progress_area", lambda: Mock(empty=lambda: place))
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
