"""A field for several numbers of topics."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from analysis.context.settings import MAX_MODELS, RANGES

_SEPARATOR = re.compile(r"[\s,;、]+")
_RANGE_SIGN = re.compile(r"\s*(?:[-–—~〜至到]|\.\.|\bto\b)\s*")
_ITEM = re.compile(r"([0-9]+)(?:-([0-9]+))?")


class CountsField(forms.CharField):
    """Whole numbers and inclusive ranges, such as `5-7, 10`."""

    def prepare_value(self, value: str | Sequence[int] | None) -> str:
        return value if isinstance(value, str) else ", ".join(map(str, value or ()))

    def clean(self, value: Any) -> list[int]:
        text = _RANGE_SIGN.sub("-", unicodedata.normalize("NFKC", super().clean(value)))
        low, high = RANGES["topics"]
        counts: set[int] = set()
        for item in filter(None, _SEPARATOR.split(text)):
            match = _ITEM.fullmatch(item)
            first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
            if not low <= first <= last <= high:
                message = _(
                    "“%(item)s” is not a number from %(low)s to %(high)s, or a range such as 5-7."
                )
                raise forms.ValidationError(message % {"item": item, "low": low, "high": high})
            counts.update(range(first, last + 1))
        if not 1 <= len(counts) <= MAX_MODELS:
            message = _("Give from 1 to %(limit)s numbers of topics, not %(count)s.")
            raise forms.ValidationError(message % {"limit": MAX_MODELS, "count": len(counts)})
        return sorted(counts)
