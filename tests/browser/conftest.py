import pytest
from playwright.sync_api import expect

from tests.browser.hall import Hall

expect.set_options(timeout=10_000)


@pytest.fixture
def hall(chromium, server):
    """Browsers for the test's server. Add the `practice` fixture, or start the server yourself."""
    with Hall(chromium, server) as hall:
        yield hall
