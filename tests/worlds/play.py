"""The words in which tests bring in a world."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.maps.plan import Place
from tests.play import fresh, gm_of, port, url
from trade.mapping import add_port, set_route


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.answers, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif (
            tag == "option"
            and self.select
            and ("selected" in attrs or self.select not in self.answers)
        ):
            self.answers[self.select] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and attrs.get("type") != "file":
            is_box = attrs.get("type") in ("checkbox", "radio")
            if "checked" in attrs or not is_box:
                self.answers.setdefault(attrs["name"], []).append(attrs.get("value", "on" * is_box))

    def handle_endtag(self, tag):
        self.select = None if tag == "select" else self.select


def as_shown(response):
    """What a browser would send from the page's last form, untouched."""
    controls = _Controls()
    controls.feed("<form " + response.text[response.text.rindex('method="post"') :])
    return controls.answers


def resend(client, response, **changes):
    answers = {k: v for k, v in (as_shown(response) | changes).items() if v is not None}
    return client.post(response.request["PATH_INFO"], answers, follow=True)


def upload(content, name="file.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def preview(client, campaign, **files):
    sent = {box: upload(content, f"{box}.csv") for box, content in files.items()}
    return client.post(url("bring_map", campaign), {"bring": "files", **sent}, follow=True)


def new_port(campaign, name, **more):
    return add_port(fresh(campaign), gm_of(campaign), Place(name=name, x=50, y=50, **more))


def join(campaign, one, other, days=7, kind="sea", back=None):
    set_route(gm_of(campaign), port(campaign, one), port(campaign, other), kind, days, back or days)
