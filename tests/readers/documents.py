"""Small calendars in each tool's shape."""

from calendar import day_name, month_name

LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
OUR_MONTHS = list(zip(list(month_name)[1:], LENGTHS, strict=True))
OUR_WEEK = list(day_name)


def fantasy(months=OUR_MONTHS, leap_days=(), today=(1, 0, 1), week=OUR_WEEK, zero=False, **year):
    timespans = [
        {"name": name, "length": length, "type": "month", "interval": 1, "offset": 1} | dict(*more)
        for name, length, *more in months
    ]
    year_data = {"timespans": timespans, "global_week": week, "leap_days": list(leap_days)}
    return {
        "static_data": {
            "year_data": year_data | {"first_day": 1, "overflow": True} | year,
            "settings": {"year_zero_exists": zero},
        },
        "dynamic_data": dict(zip(["year", "timespan", "day"], today, strict=True)),
    }


def simple(months, leap_year, today, week=OUR_WEEK, **year):
    return {
        "months": [
            {"name": name, "numberOfDays": days, "numberOfLeapYearDays": leap} | dict(*more)
            for name, days, leap, *more in months
        ],
        "weekdays": [{"name": name} for name in week],
        "leapYear": leap_year,
        "year": year,
        "currentDate": dict(zip(["year", "month", "day"], today, strict=True)),
    }


GREGORIAN = {
    "Fantasy-Calendar": fantasy(leap_days=[{"timespan": 1, "interval": "400,!100,4", "offset": 0}]),
    "Simple Calendar": {
        "calendar": simple(
            [(name, days, days + (days == 28)) for name, days in OUR_MONTHS],
            {"rule": "gregorian"},
            (1, 0, 0),
            yearZero=1970,
            firstWeekday=3,
        )
    },
    "Calendarium": {
        "current": {"year": 1, "month": 0, "day": 1},
        "static": {
            "months": [{"name": name, "length": days} for name, days in OUR_MONTHS],
            "weekdays": [{"name": name} for name in OUR_WEEK],
            "leapDays": [
                {
                    "timespan": 1,
                    "interval": [
                        {"interval": 4},
                        {"interval": 100, "exclusive": True},
                        {"interval": 400},
                    ],
                }
            ],
        },
    },
}
FEAST = {"intercalary": True}


def realms(year):
    """The middle of Harptos's year, on 30 Flamerule."""
    months = [
        ("Flamerule", 30, 30),
        ("Midsummer", 1, 1, FEAST),
        ("Shieldmeet", 0, 1, FEAST),
        ("Eleasis", 30, 30),
    ]
    week = [f"{n}th" for n in range(1, 11)]
    leap = {"rule": "custom", "customMod": 4}
    return {"calendar": simple(months, leap, (year, 0, 29), week, postfix=" DR")}
