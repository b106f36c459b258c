"""A voyage: a week in port and a week at sea, leg after leg (M1)."""

from collections.abc import Container, Mapping
from typing import Any

from trade.rules.contract import WEEK, Lot, Plan, Prompt, RuleError, Ruling, Sighting, Step, World
from trade.rules.dice import Dice, parts_of, roll_key
from trade.rules.mercator import encounters, goods
from trade.rules.mercator.books import Books, Voyage
from trade.rules.mercator.hazards import run_hazards
from trade.rules.mercator.orders import MOST_LEGS, Orders, ration_float, vessel_for
from trade.rules.mercator.quay import Choice, Quay, captains_choice, roll_offers
from trade.rules.mercator.terms import Terms

ENCOUNTER_DAY = 4  # of the week at sea

AT_SEA = {
    "encounter",
    "reaction",
    "fight",
    "salvage",
    "navigation",
    "hazard",
    "helm",
    "damage",
    "wreck",
    "news",
}


def begin(world: World[Terms], plan: Plan[Orders], dice: Dice) -> Step[Voyage]:
    orders, vessel = plan.orders, vessel_for(plan)
    rations = ration_float(world.terms, orders, vessel)
    voyage = Voyage(orders, *vessel, plan.home, plan.day, rations, orders.size, paid_to=plan.day)
    books = Books(world, voyage, plan.day, dice)
    books.note(f"We began at {books.name_of(plan.home)}.")
    books.book("From the owner's purse", orders.capital + rations)
    books.book("Rations loaded", -rations)
    return _open_week(books, plan.day)


def advance(world: World[Terms], voyage: Voyage, day: int, dice: Dice) -> Step[Voyage]:
    books = Books(world, voyage, day, dice)
    if voyage.phase == "offered":
        books.note(f"With no orders, we lay another week at {books.name_of(voyage.port)}.")
        return _open_week(books, day - 1)
    if voyage.phase == "loading":
        return _sail(books)
    if voyage.phase == "meeting":
        return encounters.meet(books)
    return _make_land(books) if voyage.phase == "at sea" else _arrive(books)


def choose(
    world: World[Terms], voyage: Voyage, chosen: Mapping[str, Any], day: int, dice: Dice
) -> Step[Voyage]:
    books, choice = Books(world, voyage, day, dice), Choice.model_validate(chosen)
    ending = choice.next_port is None
    _sell(books, range(len(voyage.hold)) if ending else choice.sell, choice.broker)
    return books.pay_off(voyage.port) if ending else _load(books, choice)


def resume(
    world: World[Terms], voyage: Voyage, ruling: Ruling | None, day: int, dice: Dice
) -> Step[Voyage]:
    return encounters.resolve(Books(world, voyage, day, dice), ruling)


def overrule(
    world: World[Terms], voyage: Voyage, ruling: Ruling, day: int, due: int, dice: Dice
) -> Step[Voyage]:
    books = Books(world, voyage, day, dice)
    if ended := encounters.apply_ruling(books, ruling):
        return ended
    if ruling.outcome == "returned":
        voyage = books.voyage
        voyage.port = (
            voyage.orders.stops[-1] if voyage.orders.stops else voyage.bound_for or voyage.port
        )
        _collect(books)
        _sell(books, range(len(voyage.hold)))
        return books.pay_off(voyage.port)
    if ruling.divert is not None:
        _divert(books, ruling.divert)
    if voyage.phase != "offered":
        books.voyage.arrives += ruling.delay
        return books.step(due + ruling.delay)
    is_delayed = ruling.delay or due > voyage.since + WEEK + 1
    # In port he chooses afresh: from the same offers, or after a delay, from those of that week.
    return books.step(max(due, day + ruling.delay + 1)) if is_delayed else _prompt(books)


def _divert(books: Books, port: int) -> None:
    """This leg ends there instead, and a set voyage finds its way back to its course."""
    voyage, chart, stops = books.voyage, books.world.chart, books.voyage.orders.stops
    if voyage.bound_for is None:
        raise RuleError("divert", "Her owner has yet to choose where she goes next.")
    onward = stops[voyage.leg + 1 :] or stops[-1:]
    if port not in chart.names or (onward and not chart.joins(port, onward[0])):
        raise RuleError("divert", "Her chart has no way from there back to her course.")
    if stops:
        stops = [*stops[: voyage.leg], *chart.passage(port, onward[0]).ports, *onward[1:]]
        if len(stops) > MOST_LEGS:
            raise RuleError("divert", f"That would make more than {MOST_LEGS} legs.")
    voyage.bound_for, voyage.orders = port, voyage.orders.model_copy(update={"stops": stops})


def die_label(key: str) -> str:
    purpose, leg, week, number = parts_of(key)
    if purpose == "offered":
        return f"after leg {leg - 1}: price of lot {number}{f', week {week}' * (week > 1)}"
    if purpose in AT_SEA:
        return f"leg {leg}: {purpose}"
    return f"port week {leg - 1}: {purpose}{f' {number}' * (number > 1)}"


def sight(voyage: Voyage, day: int) -> Sighting:
    cargo = sum(each.cost for each in voyage.hold)
    if voyage.phase in ("offered", "loading") or voyage.bound_for is None:
        return Sighting(voyage.port, None, 0, cargo, voyage.is_waiting)
    along = (day - voyage.since) / max(voyage.arrives - voyage.since, 1)
    return Sighting(voyage.port, voyage.bound_for, max(along, 0), cargo, voyage.is_waiting)


def next_roll(voyage: Voyage) -> tuple[str, int]:
    return roll_key("hazard", voyage.leg + (voyage.phase in ("blown ashore", "standing off"))), 6


def _open_week(books: Books, first_day: int) -> Step[Voyage]:
    voyage, orders = books.voyage, books.voyage.orders
    books.pay_wages()
    voyage.since, voyage.bound_for = first_day, None
    if orders.booked:
        booked, damage = orders.booked[voyage.leg], voyage.traits["strength"] - voyage.strength
        voyage.deck, voyage.cabin, voyage.freight = booked.deck, booked.cabin, booked.tons
        return _make_ready(books, orders.stops[voyage.leg], damage)

    facts = books.world.conditions[voyage.port]
    voyage.weeks_in_port += 1
    voyage.offers = roll_offers(books.terms, books.dice, voyage.weeks_in_port, facts, voyage.size)
    if orders.aboard:
        return _prompt(books)
    next_port, is_own = orders.stops[voyage.leg], bool(voyage.ship)
    return _load(books, captains_choice(voyage, voyage.offers, orders, next_port, is_own))


def _quay(books: Books) -> Quay:
    voyage = books.voyage
    facts = books.world.conditions[voyage.port]
    return Quay.model_construct(
        province=facts["province"],
        best_broker=books.terms.trade[facts["class"]].best_broker,
        neighbours=(neighbours := books.world.chart.neighbours(voyage.port)),
        beyond=[books.world.conditions[port] for port in neighbours],
        size=voyage.size,
        offers=voyage.offers,
        traits=voyage.traits,
        strength=voyage.strength,
        hold=list(voyage.hold),
        chest=voyage.chest,
        skills=voyage.crew.skill("captain") + voyage.crew.skill("helmsman"),
        weekly_cost=voyage.crew.monthly(books.terms) // 4
        + voyage.crew.count() * books.terms.ration,
        terms=books.terms,
    )


def _prompt(books: Books) -> Step[Voyage]:
    voyage = books.voyage
    books.note("This week's trade is on the quay, for her owner to choose from.")
    voyage.phase = "offered"
    # Orders given on the week's last day are carried out on it, so the next week opens a day late.
    last_day = voyage.since + WEEK
    prompt = Prompt(voyage.port, last_day, _quay(books), unattended={"next_port": None})
    return books.step(last_day + 1, prompt=prompt)


def _load(books: Books, choice: Choice) -> Step[Voyage]:
    voyage, offers = books.voyage, books.voyage.offers
    assert offers is not None
    assert choice.next_port is not None
    for wares in (offers.wares[place] for place in choice.buy):
        books.book(f"{wares}, at {wares.percent}%", -wares.cost)
        voyage.hold.append(wares)
    voyage.deck, voyage.cabin, voyage.size = choice.deck, choice.cabin, choice.size
    voyage.freight, voyage.offers = (
        sum(offers.consignments[each] for each in choice.consignments),
        None,
    )
    if choice.letter and offers.letter is not None:  # M10
        fee = f"for {offers.letter}" if offers.letter else "as a favour"
        books.note(f"One of the crew is carrying a private letter, {fee}.")
    return _make_ready(books, choice.next_port, choice.repair)


def _make_ready(books: Books, next_port: int, repairs: int) -> Step[Voyage]:
    """M7."""
    voyage = books.voyage
    if repairs:
        books.note(f"Repairs will take {repairs} week{'s' * (repairs > 1)}.")
        books.book("Repairs", -books.terms.repair_cost * repairs * bool(voyage.ship), "Repairs")
        voyage.strength += repairs
    taken = f"{voyage.freight} tons of freight, {voyage.deck} on deck and {voyage.cabin} in cabins"
    books.note(f"We loaded for {books.name_of(next_port)}{': ' + taken if voyage.ship else ''}.")
    voyage.phase, voyage.bound_for = "loading", next_port
    return books.step(max(voyage.since + (1 + repairs) * WEEK, books.day))


def _wait_for(books: Books, port: int) -> Step[Voyage] | None:
    """She neither enters nor leaves a closed port, and looks again each day."""
    was_waiting = books.voyage.is_waiting
    books.voyage.is_waiting = books.world.harbours.is_shut(port, books.day, books.dice.secret)
    if books.voyage.is_waiting and not was_waiting:
        books.note(f"The harbour of {books.name_of(port)} is shut, and we must wait.")
    return books.step(books.day + 1) if books.voyage.is_waiting else None


def _sail(books: Books) -> Step[Voyage]:
    voyage, dice = books.voyage, books.dice
    if waiting := _wait_for(books, voyage.port):
        return waiting
    voyage.phase, voyage.since, voyage.arrives = "at sea", books.day, books.day + WEEK
    voyage.met = 0 if voyage.orders.booked else dice.roll("encounter", 6, leg=voyage.leg, count=2)
    if not (kind := voyage.met and encounters.kind_met(books.terms, voyage.met)):
        return books.step(voyage.arrives)
    if kind.has_crew:
        voyage.reaction = dice.roll("reaction", 6, leg=voyage.leg, count=2)
    voyage.phase = "meeting"
    return books.step(books.day + ENCOUNTER_DAY)


def _make_land(books: Books) -> Step[Voyage]:
    voyage, crew = books.voyage, books.voyage.crew
    passage = run_hazards(
        books.terms, books.dice, voyage.leg, crew.skill("captain"), crew.skill("helmsman")
    )
    books.note(passage.story)
    voyage.strength -= passage.damage
    if voyage.strength <= 0:
        books.note("She sank.")
        return books.sink("lost")
    if not passage.forces_landfall:
        return _arrive(books)
    books.note("We were driven ashore, and lost a week.")
    voyage.phase, voyage.arrives = "blown ashore", books.day + WEEK
    return books.step(voyage.arrives)


def _arrive(books: Books) -> Step[Voyage]:
    voyage, orders = books.voyage, books.voyage.orders
    assert voyage.bound_for is not None
    if waiting := _wait_for(books, voyage.bound_for):
        voyage.phase = "standing off"
        return waiting
    voyage.port, voyage.leg = voyage.bound_for, voyage.leg + 1
    books.note(f"We made {books.name_of(voyage.port)}.")
    _collect(books)
    books.pay_wages()
    voyage.crew = voyage.crew.after_a_leg(books.terms)
    is_last = voyage.leg == len(orders.stops)
    if not orders.aboard:
        _sell(books, range(len(voyage.hold)), least=0 if is_last else orders.sell_from)
    return books.pay_off(voyage.port) if is_last else _open_week(books, books.day)


def _collect(books: Books) -> None:
    """M5, M7, M8."""
    voyage, terms = books.voyage, books.terms
    books.book("Fares", voyage.deck * terms.deck_fare + voyage.cabin * terms.cabin_fare, "Fares")
    books.book("Freight", voyage.freight * terms.freight_a_ton, "Freight")
    voyage.deck = voyage.cabin = voyage.freight = 0
    if voyage.ship is None:
        books.book(
            "Freight on our goods",
            -terms.freight_a_ton * sum(each.tons for each in voyage.hold),
            "Trade",
        )
    elif not voyage.traits.get("unloads_herself"):
        books.book("Handling", -terms.handling_fee, "Handling")


def _sell(books: Books, places: Container[int], broker: int = 0, least: int = 0) -> None:
    """M11. What is offered less than `least` percent is kept."""
    voyage, kept = books.voyage, []
    for place, wares in enumerate(voyage.hold):
        if place not in places:
            kept.append(wares)
            continue
        number = voyage.weeks_in_port
        roll = books.dice.roll("offered", 6, leg=voyage.leg, ship=number, number=place, count=2)
        roll += goods.selling_modifier(
            books.terms, wares.goods, books.world.conditions[voyage.port]["province"]
        )
        if (percent := goods.price_percent(books.terms, roll + broker)) < least:
            books.note(f"We refused {percent}% for the {wares.goods}.")
            kept.append(wares)
            continue
        sale = goods.sale(books.terms, wares, roll, broker)
        books.book(f"{wares}, sold at {percent}%", sale.price, "Trade")
        books.book("Broker", -sale.broker, "Trade")
        books.book("Portaria", -sale.portaria, "Trade")
        books.count("Trade", -wares.cost)
        books.lots.append(Lot(voyage.ship, wares.cost, "sold", sale.price))
    voyage.hold = kept
