"""Kinds of word: told by rule, or learned from a few examples."""

from analysis.context.kinds.keeping import VERSION, are_kept, kept_profiles
from analysis.context.kinds.profiles import Profiles, profiles_of
from analysis.context.kinds.rules import DATE, NUMBER, RULE_KINDS, rule_kinds
from analysis.context.kinds.suggesting import (
    LIKELY,
    Suggestions,
    absent_words,
    suggest,
    suggest_kinds,
)

__all__ = [
    "DATE",
    "LIKELY",
    "NUMBER",
    "RULE_KINDS",
    "VERSION",
    "Profiles",
    "Suggestions",
    "absent_words",
    "are_kept",
    "kept_profiles",
    "profiles_of",
    "rule_kinds",
    "suggest",
    "suggest_kinds",
]
