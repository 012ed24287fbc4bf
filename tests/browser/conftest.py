import pytest

from tests.browser import driver
from tests.helpers import require

VIEWPORT = {"width": 1280, "height": 1000}


@pytest.fixture(scope="session")
def browser():
    require(driver.chromium(), "Chromium is not on the PATH")
    with driver.browser() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    """Its address and its process."""
    with driver.server() as started:
        yield started


@pytest.fixture(scope="session")
def warm(browser):
    """One profile serves the first tab of every test, so that the app's scripts are fetched once."""
    return browser.new_context(viewport=VIEWPORT, reduced_motion="reduce")


@pytest.fixture
def visitor(browser, server, warm):
    """Makes a tab in a browser of its own, or beside another tab. No page may fail or ask anything of another host."""
    contexts, faults = [], []

    def new(beside=None, at=server[0]):
        if not beside:
            contexts.append(browser.new_context(viewport=VIEWPORT, reduced_motion="reduce") if contexts else warm)
        page = (beside.page.context if beside else contexts[-1]).new_page()
        if not beside:
            wanted = {"origin": at, "storageTypes": "indexeddb,local_storage"}
            page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wanted)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console",
            lambda message: message.text.startswith(("BidiComponent", "ERROR")) and faults.append(message.text),
        )
        page.on("request", lambda request: request.url.startswith((at, "data:", "blob:")) or faults.append(request.url))
        return driver.App(page, at)

    yield new
    for page in warm.pages:
        page.close()
    for context in contexts[1:]:
        context.close()
    assert not faults


@pytest.fixture
def app(visitor):
    return visitor().open()


@pytest.fixture
def paused(server):
    """Within `with paused():`, the server answers nothing."""
    return lambda: driver.paused(server[1])
