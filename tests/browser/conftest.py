import shutil

import pytest


@pytest.fixture
def browser():
    playwright = pytest.importorskip(
        "playwright.sync_api", reason="browser tests need the dev extra"
    )
    path = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not path:
        pytest.skip("browser tests need chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture
def visitor(browser):
    from tests.browser.visitor import Visitor

    visitors = []

    def arrive(**options):
        visitors.append(Visitor(browser, **options))
        return visitors[-1]

    yield arrive
    assert [complaint for each in visitors for complaint in each.complaints] == []
