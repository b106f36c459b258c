"""Numbers as people type them."""

import re
import unicodedata
from decimal import Decimal

LONGEST = 40
WHOLE = re.compile(r"[-+]?(?:\d+|[1-9]\d{0,2}(?:[, '’_]\d{3})+)(?:[.,]00?)?")
DOTTED = re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+")
FRACTION = re.compile(r"[-+]?(?:\d+(?:[.,]\d+)?|[.,]\d+)")


def read_whole(text: str, unit: str = "") -> int:
    """'10,000', '10 000', '10000.00', '10k' and '10,000 gp' are all 10000."""
    number = _bare(text, unit)
    if thousands := re.fullmatch(r"([-+]?\d+(?:[.,]\d\d?)?) ?k", number):
        return int(Decimal(thousands[1].replace(",", ".")) * 1000)
    if DOTTED.fullmatch(number):
        raise ValueError(
            f"The dot in {number} could mark thousands or a fraction. "
            f"For thousands, write {number.replace('.', ',')}."
        )
    if not WHOLE.fullmatch(number):
        raise ValueError("Enter a whole number, in digits.")
    return int(re.sub(r"[.,]00?$|[^-\d]", "", number))


def read_fraction(text: str, unit: str = "", decimals: int = 2) -> Decimal:
    """'12.5', '12,5' and '12.50 %' are all 12.5."""
    number = _bare(text, unit)
    if not FRACTION.fullmatch(number) or re.search(rf"[.,]\d{{{decimals + 1}}}", number):
        raise ValueError(f"Enter a number such as 10 or 1.5, with at most {decimals} decimals.")
    return Decimal(number.replace(",", "."))


def _bare(text: str, unit: str) -> str:
    if len(text) > LONGEST:
        raise ValueError(f"A number can have at most {LONGEST} characters.")
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").casefold().strip()
    unit = unit.casefold()
    return plain.removesuffix(unit).removesuffix(unit.removesuffix("s")).strip()
