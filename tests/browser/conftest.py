import pytest

from tests.browser.hall import Hall


@pytest.fixture
def hall(chromium, server):
    """Browsers for the test's server. Add the `practice` fixture, or start the server yourself."""
    with Hall(chromium, server) as hall:
        yield hall
