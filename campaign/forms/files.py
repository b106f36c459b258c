from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.readers.files import MOST_BYTES, File, FileError, check_size


class UploadField(forms.FileField):
    def __init__(self, *, accept: str, most_bytes: int = MOST_BYTES, **kwargs: Any) -> None:
        super().__init__(widget=forms.FileInput(attrs={"accept": accept}), **kwargs)
        self.most_bytes = most_bytes

    def clean(self, data: Any, initial: Any = None) -> File | None:
        if (upload := super().clean(data, initial)) is None:
            return None
        try:
            check_size(upload.size, self.most_bytes)
        except FileError as error:
            raise ValidationError(str(error)) from error
        return File(upload.name, upload.read())
