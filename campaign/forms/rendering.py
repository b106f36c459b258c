from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

MACROS = {
    "input": ["text", "hidden", "checkbox", "email", "password", "file"],
    "select": ["select"],
    "ticks": ["radio", "checkbox_select"],
}


class Renderer(TemplatesSetting):
    """The usual widgets are macros, which cost far less to call than a template does to render."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    @cached_property
    def _macros(self) -> dict[str, Callable[[Any], str]]:
        widgets: Any = self.get_template("forms/widgets.html")
        return {
            f"django/forms/widgets/{widget}.html": getattr(widgets.template.module, macro)
            for macro, those in MACROS.items()
            for widget in those
        }

    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if macro := self._macros.get(template_name):
            return macro(context["widget"])
        return super().render(template_name, context, request)
