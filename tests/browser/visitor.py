"""One person at one browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD

CONTROLS = ":is(a[href], button, input, select, textarea, summary):not(:disabled, [tabindex='-1'])"
# Tab stops at one button of a radio group, and the arrow keys move within it.
NOTE_THE_FOCUS = """() => {
    const it = document.activeElement;
    const shown = each => getComputedStyle(each).outlineStyle != "none";
    const reached = it.type == "radio" ? document.getElementsByName(it.name) : [it];
    if (shown(it.matches(".unseen") ? it.closest("label") : it))
        for (const each of reached) each.reached = true;
    return it == document.body;
}"""
THOSE_MISSED = """all => all
    .filter(each => !each.reached && each.checkVisibility({visibilityProperty: true}))
    .map(each => each.outerHTML)"""


class Visitor:
    def __init__(self, browser, width=390, scripts=True):
        context = browser.new_context(
            viewport={"width": width, "height": 800},
            java_script_enabled=scripts,
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(15_000)
        self.page, self.width = context.new_page(), width
        self.complaints = []  # a breach of the CSP is one
        self.page.on(
            "console", lambda line: line.type == "error" and self.complaints.append(line.text)
        )
        self.page.on("pageerror", self.complaints.append)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def fill(self, answers):
        for label, value in answers.items():
            field = self.page.get_by_label(label, exact=True)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(value)

    def sign_up(self, link, name, **more):
        self.page.goto(link)
        self.fill(
            {"Your name": name, "Email": f"{name.lower()}@example.org", "Password": PASSWORD} | more
        )
        self.inspect()
        self.page.locator("main button").click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, timeout=15_000)

    def does_not_see(self, text):
        expect(self.page.locator("main")).not_to_contain_text(text)

    def inspect(self):
        """No axe violations in light or dark, and nothing wider than the screen."""
        self.page.wait_for_load_state()
        # "See as" is one disabled fieldset. Tab reaches a region in it, though axe thinks not.
        rules = {"scrollable-region-focusable": {"enabled": "/as/" not in self.page.url}}
        for scheme in "dark", "light":
            self.page.emulate_media(color_scheme=scheme)
            found = Axe().run(self.page, options={"resultTypes": ["violations"], "rules": rules})
            assert not found.violations_count, f"{self.page.url}\n{found.generate_report()}"
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.width

    def missed_by_keyboard(self):
        """The controls that Tab does not reach, or reaches with no sign of it."""
        ends = 0
        while ends < 1 + self.page.locator("[autofocus]").count():
            self.page.keyboard.press("Tab")
            ends += self.page.evaluate(NOTE_THE_FOCUS)
        return self.page.locator(CONTROLS).evaluate_all(THOSE_MISSED)
