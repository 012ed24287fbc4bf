import pytest

from tests.browser import driver
from tests.helpers import require


@pytest.fixture(scope="session")
def browser():
    require(driver.chromium(), "Chromium is not on the PATH")
    with driver.browser() as started:
        yield started


@pytest.fixture(scope="session")
def address(browser):
    with driver.server() as (url, _):
        yield url


@pytest.fixture
def visitor(browser, address):
    """Makes a tab in a browser of its own, or beside another tab. No page may fail or ask anything of another host."""
    contexts, faults = [], []

    def new(beside=None, at=address):
        if not beside:
            contexts.append(browser.new_context(viewport={"width": 1280, "height": 1000}))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith((at, "data:", "blob:")) or faults.append(request.url))
        return driver.App(page, at)

    yield new
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def app(visitor):
    return visitor().open()
