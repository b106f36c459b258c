import re
from pathlib import Path

from django.template import engines
from jinja2 import meta

ROOT = Path(__file__).parent.parent.parent
FROM_LIBRARIES = "action_url", "messages", "redirect_field", "token_fail"


def test_every_name_in_a_template_is_given_somewhere():
    """Jinja prints nothing for a name that is mistyped."""
    jinja = engines["jinja2"].env
    pages = {
        path: path.read_text()
        for path in ROOT.glob("templates/**/*.*")
        if "django" not in path.relative_to(ROOT).parts
    }
    code = [path for app in ("campaign", "ships", "trade") for path in ROOT.glob(f"{app}/**/*.py")]
    source = "".join([*map(Path.read_text, code), *pages.values()])
    given = {*re.findall(r'"(\w+)"[:\]]', source), *re.findall(r"(\w+)(?: ?=|: | in )", source)}
    given |= {*re.findall(r"macro (\w+)", source), *FROM_LIBRARIES}
    unknown = {
        (path.name, name)
        for path, text in pages.items()
        for name in meta.find_undeclared_variables(jinja.parse(text)) - given
    }
    assert unknown == set()
