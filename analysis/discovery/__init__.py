"""TopWORDS (Deng, Bol, Li and Liu 2016): from a text to its dictionary and its segmentation."""

from analysis.discovery.settings import Settings
from analysis.discovery.stages import STAGES

__all__ = ["STAGES", "Settings"]
