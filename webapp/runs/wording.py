"""The settings of a run, in words for someone who has not read the paper."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from analysis.discovery import Settings

# Each setting's label and explanation, in the order in which they are shown.
SETTINGS = {
    "grain": (_("What to look for"), ""),
    "layer": (_("Commentary"), _("This matters only if your edition marks its commentary.")),
    "style": (_("Age of the language"), _("This matters only when you look for short words.")),
    "units": (_("What words are made of"), ""),
    "max_length": (
        _("Longest word"),
        _("In characters, or in the units chosen above. Known words may be longer."),
    ),
    "min_count": (
        _("Fewest occurrences"),
        _(
            "A rarer string is not considered. Left empty, it is 3, or 5 and more for a text as "
            "long as a dynastic history. Lower it to find rarer names, and more false ones."
        ),
    ),
    "selection": (
        _("Test for a word"),
        _("Strings that narrowly fail are kept as tentative words, for you to review."),
    ),
    "segmentation": (_("How to cut the text"), ""),
    "threshold": (
        _("Boundary threshold"),
        _(
            "The text is cut where a boundary is likelier than this. Higher gives longer words. "
            "You can try other values afterwards in the reader."
        ),
    ),
}

# The label and explanation of each choice.
OPTIONS: dict[str, dict[str, tuple[Any, Any]]] = {
    "grain": {
        "terms": (
            _("Terms"),
            _("Names, titles and set phrases, kept whole: 以｜王安石｜為｜參知政事"),
        ),
        "words": (
            pgettext_lazy("grain", "Words"),
            _("Short words, as a linguist or a dictionary cuts them: 天下｜之｜民｜皆｜歸｜之"),
        ),
    },
    "layer": {
        "text": (_("Main text only"), _("Commentary is shown in the reader, but not analysed.")),
        "commentary": (_("Commentary only"), _("For the commentator’s own vocabulary.")),
        "both": (_("Both"), _("The notes are analysed too, after the text of their document.")),
    },
    "style": {
        "auto": (_("Automatic"), _("Told from the length of the clauses.")),
        "classical": (_("Classical"), _("Most words are one character long.")),
        "modern": (_("Modern"), _("Most words are two characters long.")),
    },
    "units": {
        "characters": (
            pgettext_lazy("units", "Characters"),
            _("For Chinese, Japanese, Thai and other scripts written without spaces."),
        ),
        "letters": (_("Letters"), _("For an alphabetic text that has lost its spaces.")),
        "words": (_("Spaced words"), _("For phrases in a text with spaces, such as English.")),
    },
    "selection": {
        "chi2": (_("Chi-squared"), _("Strict: few strings pass by chance.")),
        "bic": (_("BIC"), _("A little more generous.")),
        "aic": (_("AIC"), _("The most generous: more words, and more false ones.")),
    },
    "segmentation": {
        "pe": (_("At likely boundaries"), _("Weighs all the ways to read a passage (PE).")),
        "ml": (_("Along the likeliest reading"), _("Takes the single best one (ML).")),
    },
}


def described(settings: dict[str, Any]) -> list[tuple[Any, Any]]:
    """The label and value of each of these settings."""
    values: dict[str, Any] = {
        name: settings[name] or _("Automatic") for name in SETTINGS if name in settings
    }
    return [
        (SETTINGS[name][0], OPTIONS[name][value][0] if name in OPTIONS else value)
        for name, value in values.items()
    ]


def departures(settings: dict[str, Any]) -> list[tuple[Any, Any]]:
    """The same for those that are not the default."""
    return described({k: v for k, v in settings.items() if v != getattr(Settings, k)})
