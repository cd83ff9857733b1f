"""What can be chosen about a run, and the values allowed."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from analysis.messages import InputError

CHOICES = {
    "grain": ("terms", "words"),
    "style": ("auto", "classical", "modern"),
    "units": ("characters", "letters", "words"),
    "selection": ("chi2", "aic", "bic"),
    "segmentation": ("pe", "ml"),
    "layer": ("text", "commentary", "both"),
}
RANGES: dict[str, tuple[float, float]] = {
    "max_length": (2, 50),
    "min_count": (1, 1_000_000),
    "threshold": (0.01, 0.99),
}


@dataclass(frozen=True)
class Settings:
    """`max_length`, `min_count` and `threshold` are the paper's τ_L, τ_F and τ_γ.

    Only the `terms` grain heeds `min_count` and `selection`, and only `words` heeds `style`.
    """

    grain: str = "terms"
    units: str = "characters"
    max_length: int = 10
    min_count: int | None = None
    selection: str = "chi2"
    segmentation: str = "pe"
    threshold: float = 0.5
    layer: str = "text"
    style: str = "auto"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(
                    "{setting} must be one of {choices}, not {value}.",
                    setting=name,
                    choices=", ".join(choices),
                    value=str(getattr(self, name)),
                )
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if name == "min_count" and value is None:
                continue
            kind = Integral if isinstance(low, int) else Real
            if not (isinstance(value, kind) and low <= float(value) <= high):
                raise InputError(
                    "{setting} must be a number from {low} to {high}, not {value}.",
                    setting=name.replace("_", "-"),
                    low=low,
                    high=high,
                    value=str(value),
                )
            object.__setattr__(self, name, type(low)(value))  # numpy's numbers are not JSON's.

    @property
    def cut_threshold(self) -> float:
        """No probability exceeds 1, which leaves every cut to the likeliest path."""
        return 1.0 if self.segmentation == "ml" else self.threshold

    def min_count_for(self, characters: int) -> int:
        """Unless set: the paper's 3 for a novel and 5 for a history, rising slowly beyond."""
        if self.min_count:
            return self.min_count
        if characters < 2_000_000:
            return 3
        return max(5, int(5 * math.sqrt(characters / 20_000_000)))
