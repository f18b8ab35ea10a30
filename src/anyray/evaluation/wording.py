"""Numbers and names as the terminal and the report write them."""

import math

MISSING = "\N{EN DASH}"
SYNTHETIC = "Synthetic data: these results come from generated phantoms, and say nothing about patients."


def name(text: object) -> str:
    """A user's name for something, without the control characters that a terminal or an SVG would act on."""
    return "".join(letter if letter.isprintable() else " " for letter in str(text))


def decimal(value: float, sign: str = "") -> str:
    return MISSING if math.isnan(value) else f"{value:{sign}z.3f}"


def interval(low: float, high: float, sign: str = "") -> str:
    return "" if math.isnan(low) else f"{decimal(low, sign)} to {decimal(high, sign)}"


def percent(share: float, digits: int = 0) -> str:
    return MISSING if math.isnan(share) else f"{share:.{digits}%}"


def confidence(alpha: float) -> str:
    return f"{100 * (1 - alpha):g}%"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else decimal(p)
