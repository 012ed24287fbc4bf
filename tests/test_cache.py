from dendrolect import cache


def test_the_bound_sees_into_dicts(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    held = cache.Cache()
    for digest in "abc":
        held.remember(digest, "figure", lambda: {"tables": {"nodes": "x" * 44_000}})
    assert [held.find(digest, "figure") is not None for digest in "abc"] == [False, True, True]
