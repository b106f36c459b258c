import pytest
from pydantic import ValidationError

from tests.rules.coast import money, setting, voyage
from trade.rules.dragon.presets import PRESETS
from trade.rules.dragon.system import SEA_TRADE
from trade.rules.dragon.terms import Terms

# The published table again, a column at a time: each percentage, with how many faces read it.
COLUMNS = [
    "85x5 90x5 95x5 100x5 105x10 110x30 115x5 120x5 125x5 130x5 140x5 150x5",
    "80x5 85x5 90x5 95x5 100x5 105x5 110x5 115x5 120x20 125x5 130x5 135x5 140x5 150x5 200x5",
    "70x5 80x5 85x5 90x5 95x5 110x5 115x5 120x5 130x20 150x5 160x5 180x5 200x5 250x5",
    "60x5 70x5 80x5 85x5 90x5 115x5 120x5 130x5 140x20 160x5 180x5 200x5 300x5",
    "50x5 60x5 70x5 80x5 90x5 115x5 125x5 135x5 150x20 200x5 250x5 350x5",
    "40x5 50x5 60x5 70x5 85x5 120x5 140x5 160x5 200x20 300x5 400x5",
    "30x5 40x5 50x5 60x5 80x5 120x5 150x5 200x5 300x20 500x5",
]


@pytest.mark.parametrize("bypassed", range(8))
def test_d4_every_cell_of_the_published_table(bypassed):
    runs = [map(int, run.split("x")) for run in COLUMNS[min(bypassed, 6)].split()]
    sales = [percent for percent, faces in runs for _ in range(faces)]

    for roll in range(1, 101):
        played = voyage(stops=[bypassed + 2], arrival=[roll, 1])
        if roll <= len(sales):
            assert money(played)[0] == (f"Sale at {sales[roll - 1]}%", sales[roll - 1] * 100)
        else:
            assert played.ending["port"] is None


@pytest.mark.parametrize(
    ("bypassed", "lost", "mean_sale", "mean_profit"),
    [
        (0, 10, 101, -855),
        (1, 10, 107, -285),
        (2, 15, 111.25, 143.75),
        (3, 20, 107.5, -187.5),
        (4, 25, 106.25, -281.25),
        (5, 30, 111.25, 218.75),
        (6, 35, 121.5, 1217.5),
    ],
)
def test_the_figures_for_one_arrival(bypassed, lost, mean_sale, mean_profit):
    quote = SEA_TRADE.quote(*setting(stops=[bypassed + 2], terms={"empty_ships_roll": False}))
    column = PRESETS["published"].terms.column(bypassed)

    assert quote.p_lost == pytest.approx(lost / 100)
    assert quote.mean_profit == pytest.approx(mean_profit)
    assert sum(filter(None, column)) / 100 == mean_sale


def test_no_plan_of_one_or_two_stops_pays_for_a_large_ship_by_the_published_table():
    plans = [[one] for one in range(2, 10)]
    plans += [[one, two] for one in range(2, 10) for two in range(2, 10) if one != two]
    quotes = [
        SEA_TRADE.quote(*setting(ship="large", cargo=50_000, stops=stops, rebuy=rebuy))
        for stops in plans
        for rebuy in (0, 50_000)
    ]
    assert max(quote.mean_profit_with_hulls for quote in quotes) < 0


@pytest.mark.parametrize(("ship", "cargo"), [("small", 10_000), ("large", 50_000)])
def test_fair_winds_gains_about_a_tenth_and_more_for_more_risk(ship, cargo):
    quotes = [
        SEA_TRADE.quote(*setting(table="fair-winds", ship=ship, cargo=cargo, stops=[stop]))
        for stop in range(2, 9)
    ]
    gains = [quote.mean_profit_with_hulls / cargo for quote in quotes]
    risks = [quote.p_lost for quote in quotes]

    assert gains[0] == pytest.approx(0.10, abs=0.01)
    assert gains == sorted(set(gains))
    assert risks == sorted(set(risks))


@pytest.mark.parametrize("tops", [[50], [60, 50, 100], [100, 100]])
def test_a_table_must_cover_the_die_once(tops):
    with pytest.raises(ValidationError, match="rise, and end at 100"):
        Terms(table=[{"up_to": top, "sales": [100]} for top in tops])
