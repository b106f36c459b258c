"""Whole coins from exact fractions."""

from collections.abc import Sequence


def percent_of(amount: int, percent: int) -> int:
    """Rounded half up."""
    return (amount * percent + 50) // 100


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
