"""M6: a ship's people, what they cost, and what makes a crew unlawful."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from pydantic import Field

from trade.rules.contract import RuleError
from trade.rules.mercator.arms import Kit
from trade.rules.mercator.terms import PostName, Terms
from trade.rules.money import percent_of
from trade.rules.tables import Strict

Standing = Literal["free", "slave", "passage"]

BEST_SKILL = 3  # house
MOST_IN_A_POST = 300


class Post(NamedTuple):
    skill: str = ""  # an officer's
    over: tuple[PostName, ...] = ()


_RATINGS: tuple[PostName, ...] = ("senior_sailor", "sailor", "senior_rower", "rower", "guard")
POSTS: dict[PostName, Post] = {
    "captain": Post("navigation", ("helmsman", "mate", "rowing_master", *_RATINGS)),
    "helmsman": Post("pilot"),
    "mate": Post("leader", ("rowing_master", *_RATINGS)),
    "rowing_master": Post("leader", ("senior_rower", "rower")),
    "mercator": Post("admin"),
    "senior_sailor": Post(over=("sailor",)),
    "sailor": Post(),
    "senior_rower": Post(over=("rower",)),
    "rower": Post(),
    "guard": Post(),
}
ROWERS = ("senior_rower", "rower")
DECK_HANDS = ("captain", "helmsman", "mate", "rowing_master", "senior_sailor", "sailor")


class Hands(Strict):
    """An officer, or any number of ratings who are alike."""

    post: PostName
    count: int = Field(default=1, ge=1, le=MOST_IN_A_POST)
    standing: Standing = "free"
    skill: int = Field(default=1, ge=0)
    sheet: str = ""
    wage: int | None = None  # a player character's, if it is not the usual one
    legs_worked: int = 0  # of a passage

    def usual_wage(self, terms: Terms) -> int:
        wage, levels = terms.wages[self.post].wage, self.skill - 1
        return percent_of(wage, 100 + terms.skill_percent * levels) if levels > 0 else wage

    def monthly(self, terms: Terms) -> int:
        if self.standing != "free":
            return 0
        return self.count * (self.usual_wage(terms) if self.wage is None else self.wage)


class Crew(Strict):
    hands: list[Hands] = []
    guards_kit: Kit = Kit()
    hands_kit: Kit = Kit()

    def count(self, *posts: str) -> int:
        return sum(each.count for each in self.hands if not posts or each.post in posts)

    def skill(self, post: PostName) -> int:
        for each in self.hands:
            if each.post == post:
                return each.skill
        return 0

    def monthly(self, terms: Terms) -> int:
        return sum(each.monthly(terms) for each in self.hands)

    def kit_of(self, hands: Hands) -> Kit | None:
        """Slaves are not armed, and rowers have only their knives."""
        if hands.standing == "slave" and hands.post != "guard":
            return None
        return (
            Kit()
            if hands.post in ROWERS
            else self.guards_kit
            if hands.post == "guard"
            else self.hands_kit
        )

    def after_a_leg(self, terms: Terms) -> Self:
        """A hand who works his passage is hired after a few legs."""
        if all(each.standing != "passage" for each in self.hands):
            return self
        return self.model_copy(update={"hands": [_after_a_leg(terms, each) for each in self.hands]})

    def cost_after(self, terms: Terms, before: "Crew") -> int:
        """The price of the slaves and the arms that this crew has and that one had not."""
        return sum(
            price * count
            for (_, price), count in (self._property(terms) - before._property(terms)).items()
        )

    def _property(self, terms: Terms) -> Counter[tuple[str, int]]:
        owned: Counter[tuple[str, int]] = Counter()
        for hands in self.hands:
            if hands.standing == "slave":
                owned[hands.post, terms.slave_months * hands.usual_wage(terms)] += hands.count
            if kit := self.kit_of(hands):
                owned[kit.weapon, terms.weapons[kit.weapon].price] += hands.count
                owned[kit.armour, terms.armours[kit.armour].price] += hands.count
                owned["shield", terms.shield_price] += hands.count * kit.shield
        return owned


def _after_a_leg(terms: Terms, hands: Hands) -> Hands:
    if hands.standing != "passage":
        return hands
    done = hands.legs_worked + 1 >= terms.legs_of_passage
    return hands.model_copy(
        update={"standing": "free", "legs_worked": 0}
        if done
        else {"legs_worked": hands.legs_worked + 1}
    )


def check_ranks(terms: Terms, crew: Crew) -> None:
    free = {each.post for each in crew.hands if each.standing != "slave"}
    for slave in (each for each in crew.hands if each.standing == "slave"):
        if under := [post for post in POSTS[slave.post].over if post in free]:
            names = slave.post.replace("_", " "), under[0].replace("_", " ")
            raise RuleError(
                "crew", "A slave {} cannot be set over a free {} (rule M6).".format(*names)
            )
    if (
        sum(each.count for each in crew.hands if each.standing == "passage")
        > terms.most_working_passage
    ):
        raise RuleError(
            "crew", f"At most {terms.most_working_passage} hands can work their passage (rule M6)."
        )


def check_manned(crew: Crew, name: str, traits: Mapping[str, int]) -> None:
    for post in "captain", "helmsman":
        if not crew.count(post):
            raise RuleError("crew", f"{name} has too few hands: she needs a {post} (rule M5).")
    for what, posts, needed in (
        ("on deck", DECK_HANDS, traits["crew"]),
        ("at the oars", ROWERS, traits["rowers"]),
    ):
        if (found := crew.count(*posts)) < needed:
            raise RuleError(
                "crew", f"{name} has too few hands {what}: {found}, of {needed} (rule M5)."
            )


def usual_crew(traits: Mapping[str, int]) -> Crew:
    """The least that will work her, of ordinary skill."""
    officers: list[PostName] = [
        "captain",
        "helmsman",
        "rowing_master" if traits["rowers"] else "mate",
    ]
    ratings: dict[PostName, int] = {
        "sailor": traits["crew"] - len(officers),
        "rower": traits["rowers"],
    }
    hands = [Hands.model_validate({"post": post}) for post in officers]
    hands += [
        Hands.model_validate({"post": post, "count": count})
        for post, count in ratings.items()
        if count
    ]
    return Crew(hands=hands)
