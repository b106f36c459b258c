"""The odds of a voyage. The risk of wreck is exact; the rest is simulated, and said to be."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

from trade.rules.contract import WEEK, Plan, World
from trade.rules.dice import Dice
from trade.rules.mercator.fight import Melee
from trade.rules.mercator.goods import TWO_DICE
from trade.rules.mercator.hazards import sinking_chance, strike_chance
from trade.rules.mercator.orders import Orders, Vessel, ration_float, vessel_for
from trade.rules.mercator.terms import HANDLED, Terms
from trade.rules.mercator.voyage import advance, begin
from trade.rules.playing import play_out
from trade.rules.quote import Quote, Working, spread_of
from trade.rules.tables import row_for

HURRIED_LEGS, UNHURRIED_LEGS = 400, 20_000  # how many are simulated
FIGHTS = 30
NO_END = 100 * 365


def quote(world: World[Terms], plan: Plan[Orders], *, hurry: bool = True) -> Quote:
    orders, vessel = plan.orders, vessel_for(plan)
    skills = vessel.crew.skill("captain") + vessel.crew.skill("helmsman")
    wreck = float(sinking_chance(world.terms, skills, vessel.traits["strength"]))
    capture = (
        0.0
        if orders.booked or world.terms.pirates == "log only"
        else _capture_chance(world.terms, vessel)
    )
    leg = 1 - (1 - wreck) * (1 - capture)
    lines = [
        ("A hazard strikes", f"{float(strike_chance(world.terms, skills)):.1%}"),
        ("She is wrecked", f"{wreck:.2%}"),
    ]
    lines += [] if orders.booked else [("Pirates take her", f"{capture:.2%}")]
    workings = [Working("She is lost, on any one leg", lines, f"{leg:.2%}")]
    if not orders.stops:  # he will decide as he goes
        return Quote(leg, 0, 0, 0, 0, [], plan.day, plan.day + NO_END, False, workings)

    # What the GM would decide cannot be known, so the house rule stands in for him.
    asked = {name: "house rule" for name in HANDLED if getattr(world.terms, name) == "ask the GM"}
    world, random = (
        replace(world, terms=world.terms.model_copy(update=asked)),
        Random(orders.model_dump_json()),
    )
    count = max((HURRIED_LEGS if hurry else UNHURRIED_LEGS) // len(orders.stops), 20)
    voyages = [
        play_out(begin, advance, world, plan, Dice(random.randbytes(16), 0, {}))
        for _ in range(count)
    ]
    home = [each for each in voyages if each.ending["port"]] or voyages
    outlay, lost = (
        orders.capital + ration_float(world.terms, orders, vessel),
        1 - (1 - leg) ** len(orders.stops),
    )
    profits = Counter(each.cash - outlay for each in home)
    debts = [each.cash for each in voyages if not each.ending["port"]] or [0]
    mean_cash = (1 - lost) * fmean(each.cash for each in home) + lost * fmean(debts)
    repairs = vessel.traits["strength"] - vessel.strength
    earliest = plan.day + WEEK * (2 * len(orders.stops) + repairs)
    return Quote(
        p_lost=lost,
        p_gain=(1 - lost) * sum(n for profit, n in profits.items() if profit > 0) / len(home),
        mean_cash=mean_cash,
        mean_profit=mean_cash - outlay,
        mean_profit_with_hulls=mean_cash - outlay - lost * sum(hull.price for hull in plan.hulls),
        spread=spread_of({profit: (1 - lost) * n / len(home) for profit, n in profits.items()}),
        earliest=min(earliest, *(each.ending["day"] for each in home)),
        latest=max(earliest, *(each.ending["day"] for each in home)),
        exact=False,
        workings=workings,
    )


def _capture_chance(terms: Terms, vessel: Vessel) -> float:
    sighted = sum(
        chance
        for roll, chance in TWO_DICE.items()
        if row_for(terms.meetings, roll).met == "pirates"
    )
    attack = sum(chance for roll, chance in TWO_DICE.items() if roll <= terms.pirates_attack_up_to)
    taken = sum(Melee(terms, seed).play(vessel.crew).result == "taken" for seed in range(FIGHTS))
    return sighted * attack * taken / FIGHTS
