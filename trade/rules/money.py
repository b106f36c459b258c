"""Whole coins from exact fractions."""

from collections.abc import Sequence
from fractions import Fraction


def percent_of(amount: int, percent: int) -> int:
    """Rounded half up."""
    return (amount * percent + 50) // 100


def times(amount: int, rate: Fraction) -> int:
    """Rounded half up."""
    return (2 * amount * rate.numerator + rate.denominator) // (2 * rate.denominator)


def split(amount: int, stakes: Sequence[int]) -> list[int]:
    """Share an amount by stakes, to the coin. Odd coins go to the largest remainders."""
    if len(stakes) == 1:
        return [amount]
    shares, remainders = map(
        list, zip(*(divmod(amount * stake, sum(stakes)) for stake in stakes), strict=True)
    )
    by_remainder = sorted(range(len(stakes)), key=lambda index: -remainders[index])
    for index in by_remainder[: amount - sum(shares)]:
        shares[index] += 1
    return shares
