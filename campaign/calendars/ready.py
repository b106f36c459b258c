"""Ready calendars."""

from dataclasses import replace
from typing import NamedTuple

from campaign.calendars.dates import read_date
from campaign.calendars.months import LeapDay, Month
from campaign.calendars.reckoning import Reckoning
from campaign.calendars.seasons import SEASONS


class ReadyCalendar(NamedTuple):
    name: str
    reckoning: Reckoning
    start: str

    def beginning_on(self, date: str = "") -> Reckoning:
        """Set so that this date, or else its usual start, is day 0."""
        usual = read_date(self.reckoning, self.start)
        return self.reckoning.beginning_on(read_date(self.reckoning, date or self.start, usual))


def _months(names: str, lengths: list[int], first_of_spring: int) -> list[Month]:
    return [
        Month(name, days, SEASONS[(index - first_of_spring) % 12 // 3])
        for index, (name, days) in enumerate(zip(names.split(), lengths, strict=True))
    ]


_JULIAN = Reckoning(
    _months(
        "January February March April May June July August September October November December",
        [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
        first_of_spring=2,
    ),
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    [LeapDay("February", "4")],
    first_weekday=5,
)

CALENDARS = {
    "coast": ReadyCalendar(
        "Coast reckoning: twelve months of 30 days",
        Reckoning(
            _months(
                "Thaw Seedtide Blossom Highsun Haymoon Swelter "
                "Harvest Leaffall Gales Frost Longnight Rime",
                [30] * 12,
                first_of_spring=0,
            ),
            ["Moonday", "Tideday", "Windday", "Netday", "Marketday", "Starday", "Restday"],
        ),
        "1 Thaw 412",
    ),
    "julian": ReadyCalendar(
        "Julian: January to December, with leap years", _JULIAN, "1 March 1350"
    ),
    "roman": ReadyCalendar(
        "Julian, in years from the founding of Rome", replace(_JULIAN, era="AUC"), "1 April 712 AUC"
    ),
    "gregorian": ReadyCalendar(
        "Gregorian: our own",
        replace(
            _JULIAN,
            leap_days=[LeapDay("February", "4, not 100, 400")],
            first_weekday=0,
            has_year_zero=False,
        ),
        "1 March 1650",
    ),
}
