import pytest

from tests.programs import find_program


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # The headless shell does the same work in about half the time.
    chromium = find_program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    return {**browser_type_launch_args, "executable_path": chromium}


@pytest.fixture(scope="session")
def browser_context_args(site):
    return {"base_url": site.url, "permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture
def page(page):
    """A script error, or anything that the content security policy blocks, fails the test."""
    faults = []

    def listen(message):
        is_a_status = "Failed to load resource" in message.text or "Status Error" in message.text
        is_a_lost_request = message.text.startswith(("htmx:afterRequest", "htmx:send"))
        if message.type == "error" and not (is_a_status or is_a_lost_request):
            faults.append(message.text)

    page.on("console", listen)
    page.on("pageerror", faults.append)
    page.set_default_timeout(15_000)
    yield page
    assert not faults
