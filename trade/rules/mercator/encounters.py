"""M4: meetings at sea. What each does by itself is a house rule."""

from collections.abc import Callable
from typing import NamedTuple

from trade.rules.contract import WEEK, Hold, Ruling, Step
from trade.rules.mercator.books import Books, Voyage
from trade.rules.mercator.fight import Melee
from trade.rules.mercator.sheets import read_sheet
from trade.rules.mercator.terms import Terms
from trade.rules.tables import row_for

FIGHT_SEEDS = 2**31


def _trouble(books: Books, reaction: int) -> None:
    books.note("We stood by her for two days.")
    books.voyage.arrives += 2
    books.book_ships_luck("Her master's thanks", books.terms.thanks_a_pip * max(reaction - 5, 0))


def _pirates(books: Books, reaction: int) -> Step[Voyage] | None:
    voyage = books.voyage
    if reaction > books.terms.pirates_attack_up_to:
        books.note("They looked us over, and sheered off.")
        return None
    result, rounds = Melee(books.terms, books.dice.roll("fight", FIGHT_SEEDS, leg=voyage.leg)).play(
        voyage.crew
    )
    books.note(f"They boarded, and {'were' if result == 'driven off' else 'she was'} {result}.")
    books.lines += rounds
    if result == "taken":
        return books.sink("taken by pirates")
    if result == "plundered":
        books.book("Taken from the chest", -max(voyage.chest, 0), "Met at sea")
        books.lose_cargo(sum(each.tons for each in voyage.hold) + voyage.freight // 4)
    return None


def _finding(coins_a_pip: Callable[[Terms], int]) -> Callable[[Books, int], None]:
    def find(books: Books, reaction: int) -> None:
        pips = books.dice.roll("salvage", 6, leg=books.voyage.leg, count=2) - 4
        books.note("We took up what was worth having." if pips > 0 else "It was worthless.")
        books.book_ships_luck("Salvage", coins_a_pip(books.terms) * max(pips, 0))

    return find


def _searched(books: Books, reaction: int) -> None:
    books.note("They held us a day, and wanted a gift." if reaction <= 5 else "They let us pass.")
    if reaction <= 5:
        books.voyage.arrives += 1
        books.book_ships_luck("A gift to their officer", -books.terms.gift)


def _hailed(books: Books, reaction: int) -> None:
    books.note("She gave us word of a better course." if reaction >= 9 else "Each held her course.")
    books.voyage.arrives -= reaction >= 9


class Kind(NamedTuple):
    term: str  # the field of Terms that says how it is handled
    name: str
    house_rule: Callable[[Books, int], Step[Voyage] | None]
    has_crew: bool = True


_LISTED = [
    Kind("trouble", "a vessel in trouble", _trouble),
    Kind("pirates", "pirates", _pirates),
    Kind("wreckage", "wreckage", _finding(lambda terms: terms.salvage_a_pip), has_crew=False),
    Kind("secret", "a vessel with a secret", _hailed),
    Kind("merchant", "a merchant ship", _hailed),
    Kind("patrol", "a naval patrol", _searched),
    Kind("courier", "an imperial courier", _searched),
    Kind("familiar", "a familiar vessel", _hailed),
    Kind("chest", "a floating chest", _finding(lambda terms: terms.chest_a_pip), has_crew=False),
]
_KINDS = {kind.term: kind for kind in _LISTED}


def kind_met(terms: Terms, roll: int) -> Kind | None:
    return _KINDS.get(row_for(terms.meetings, roll).met)


def _sighting(books: Books) -> tuple[Kind, int, str]:
    voyage = books.voyage
    assert voyage.bound_for is not None
    kind = kind_met(books.terms, voyage.met)
    assert kind is not None
    between = f"Between {books.name_of(voyage.port)} and {books.name_of(voyage.bound_for)}"
    if not kind.has_crew:
        return kind, 0, f"{between} we sighted {kind.name}."
    mood = row_for(books.terms.reactions, voyage.reaction).mood
    return (
        kind,
        voyage.reaction,
        f"{between} we sighted {kind.name}, who seemed {mood} ({voyage.reaction}).",
    )


def meet(books: Books) -> Step[Voyage]:
    kind, _, story = _sighting(books)
    handling = getattr(books.world.terms, kind.term)
    if handling == "ask the GM":
        hold = _hold(books, kind, story)
        return books.step(hold["deadline"], hold=hold)
    return resolve(books, None if handling == "house rule" else Ruling(""))


def resolve(books: Books, ruling: Ruling | None) -> Step[Voyage]:
    """By the GM's ruling, or else by the house rule."""
    voyage, (kind, reaction, story) = books.voyage, _sighting(books)
    books.note(story)
    voyage.phase = "at sea"
    ended = kind.house_rule(books, reaction) if ruling is None else apply_ruling(books, ruling)
    voyage.arrives += ruling.delay if ruling else 0
    return ended or books.step(voyage.arrives)


def apply_ruling(books: Books, ruling: Ruling) -> Step[Voyage] | None:
    """Gives the last step, if the ruling is the end of her."""
    voyage = books.voyage
    if ruling.text:
        books.note(ruling.text)
    for label, amount in ruling.booked:
        books.book(label, amount, "Met at sea")
    books.lose_cargo(ruling.tons_lost)
    voyage.strength -= ruling.damage
    if ruling.outcome == "captured":
        return books.sink("captured")
    return books.sink("lost") if ruling.outcome == "lost" or voyage.strength <= 0 else None


def _hold(books: Books, kind: Kind, story: str) -> Hold:
    """The deadline is the first day on which word of her loss, or she herself, could be home."""
    voyage = books.voyage
    legs_after = max(len(voyage.orders.stops) - voyage.leg - 1, 0)
    soonest_home = voyage.arrives - 1 + (2 * WEEK - 1) * legs_after  # each leg can save a day
    people = [
        f"{hands.post.replace('_', ' ').capitalize()}: {read_sheet(hands.sheet).name}"
        if hands.sheet
        else f"{hands.count} × {hands.post.replace('_', ' ')} ({hands.standing})"
        for hands in voyage.crew.hands
    ]
    own = sum(each.tons for each in voyage.hold)
    return Hold(
        key=f"encounter/{voyage.leg}",
        day=books.day,
        deadline=min(books.day + (1 + books.terms.news_weeks) * WEEK, soonest_home),
        title=f"{voyage.name} meets {kind.name}",
        text=story,
        facts=[
            f"Strength {voyage.strength} of {voyage.traits['strength']}",
            f"{voyage.chest:,} in her chest",
            f"{voyage.freight} tons of contracted cargo, and {own} of her own",
            f"{voyage.deck} deck and {voyage.cabin} cabin passengers",
            *people,
        ],
    )
