"""Checks of parameters, shared so that every error reads alike."""

import math
from collections.abc import Collection
from numbers import Integral, Real


def check_integer(name: str, value: object, at_least: int) -> None:
    """Refuse anything but a whole number of at least ``at_least``."""
    is_integer = isinstance(value, Integral) and not isinstance(value, bool)
    if not is_integer or value < at_least:  # type: ignore[operator]
        raise ValueError(
            f"{name} must be a whole number of at least {at_least}, not {value!r}."
        )


def check_number(
    name: str, value: object, low: float = 0, high: float = math.inf, ends: str = "()"
) -> None:
    """Refuse anything but a number in an interval, whose ``ends`` are written as in "[)"."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    number = float(value) if is_number else math.nan  # type: ignore[arg-type]
    above = number >= low if ends[0] == "[" else number > low
    below = number <= high if ends[1] == "]" else number < high
    if not (above and below):
        interval = f"{ends[0]}{low:g}, {high:g}{ends[1]}"
        raise ValueError(f"{name} must be a number in {interval}, not {value!r}.")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse anything but one of the named ``choices``."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}."
        )
