from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from campaign.ids import id_for, random_id


class DeedForm(forms.Form):
    """A form whose deed may still refuse, once it holds the lock."""

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as refusal:
            self.show(refusal)

    def show(self, refusal: ValidationError) -> None:
        for field, errors in refusal.update_error_dict({}).items():
            shown = field in self.fields and not self[field].is_hidden
            self.add_error(field if shown else NON_FIELD_ERRORS, ValidationError(errors))


class OnceForm(DeedForm):
    """A form whose deed must not be done twice by a double click."""

    nonce = forms.CharField(widget=forms.HiddenInput, initial=random_id, max_length=40)

    @property
    def once(self) -> int:
        """The id for the row that it makes, which the same answers to the same page share."""
        return id_for(
            repr([type(self).__name__, *(field.data for field in self if field.name != "sure")])
        )


class WaryForm(DeedForm):
    """A form that asks again before a deed that looks like a slip."""

    sure = forms.BooleanField(required=False, widget=forms.HiddenInput, label="Yes, I mean it")

    def confirms(self, doubt: str) -> bool:
        if not self.cleaned_data["sure"]:
            self.fields["sure"].widget = forms.CheckboxInput()
            self.order_fields(["sure"])
            self.add_error("sure", doubt)
        return not self.errors
