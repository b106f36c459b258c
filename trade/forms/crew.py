"""Hiring a crew, and a character's own sheet and passage."""

from typing import Any, get_args

from django import forms

from campaign.forms.base import DeedForm
from campaign.forms.campaign import CampaignForm
from campaign.forms.fields import LineField, WholeField, offer, reading
from ships.models import Ship
from trade.rules.contract import World
from trade.rules.mercator.arms import Kit
from trade.rules.mercator.crew import (
    BEST_SKILL,
    MOST_IN_A_POST,
    POSTS,
    Crew,
    Hands,
    Standing,
)
from trade.rules.mercator.sheets import EXAMPLE, LONGEST, read_sheet, roll_sheet
from trade.rules.mercator.terms import PostName, Terms

OFFICERS = [post for post, terms in POSTS.items() if terms.skill]
RATINGS: list[tuple[PostName, Standing]] = [
    (post, standing)
    for post in POSTS
    if post not in OFFICERS
    for standing in get_args(Standing)[:2]
]
RATINGS.append(("sailor", "passage"))
KITS = {"guards_kit": "Guards", "hands_kit": "Deck hands"}


class SheetField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=LONGEST, **kwargs)

    def validate(self, value: str) -> None:
        if value:
            reading(read_sheet, value)


def _title(post: str) -> str:
    return post.replace("_", " ").capitalize()


class CrewForm(CampaignForm):
    def __init__(self, ship: Ship, crew: Crew, terms: Terms, data: Any) -> None:
        super().__init__(ship.owner.campaign, data)
        self.ship, self.before, self.terms = ship, crew, terms
        for post in OFFICERS:
            self._add_officer(post, next((each for each in crew.hands if each.post == post), None))
        for post, standing in RATINGS:
            kind = {
                "free": f"wage {self.terms.wages[post].wage}",
                "slave": "slaves",
                "passage": "working their passage",
            }
            self.fields[f"{post}_{standing}"] = WholeField(
                min_value=0,
                max_value=MOST_IN_A_POST,
                required=False,
                label=f"{_title(post)}s, {kind[standing]}",
                initial=sum(each.count for each in self._before(post, standing)) or None,
            )
        for name, who in KITS.items():
            kit = getattr(crew, name)
            for part, table in ("weapon", terms.weapons), ("armour", terms.armours):
                self.fields[f"{name}_{part}"] = forms.ChoiceField(
                    choices=[
                        (key, f"{key.capitalize()}, {each.price}") for key, each in table.items()
                    ],
                    initial=getattr(kit, part),
                    label=f"{who}' {part}",
                )
            self.fields[f"{name}_shield"] = forms.BooleanField(
                required=False,
                initial=kit.shield,
                label=f"{who} have shields, at {terms.shield_price}",
            )

    def _before(self, post: PostName, standing: Standing) -> list[Hands]:
        return [
            each for each in self.before.hands if (each.post, each.standing) == (post, standing)
        ]

    def _add_officer(self, post: PostName, hands: Hands | None) -> None:
        skill, title = hands.skill if hands else 1, _title(post)
        is_typed = hands and hands.sheet != self._rolled(post, skill)
        self.fields[post] = forms.ChoiceField(
            choices=[
                ("", "None"),
                ("free", f"Wage {self.terms.wages[post].wage}"),
                ("slave", "A slave"),
            ],
            required=False,
            initial=hands and hands.standing,
            label=title,
        )
        self.fields[f"{post}_skill"] = forms.TypedChoiceField(
            coerce=int,
            choices=[(level, level) for level in range(BEST_SKILL + 1)],
            initial=skill,
            required=False,
            label=f"{title}'s {POSTS[post].skill} skill",
        )
        self.fields[f"{post}_sheet"] = SheetField(
            initial=hands.sheet if hands and is_typed else "",
            label=f"{title}'s sheet",
            help_text="Blank: a hand is rolled. A sheet's own skill counts instead.",
        )
        self.fields[f"{post}_wage"] = WholeField(
            min_value=0,
            max_value=100_000,
            required=False,
            initial=hands and hands.wage,
            label=f"{title}'s wage",
            help_text="Only for a player character, named on the sheet.",
        )

    def _rolled(self, post: PostName, skill: int) -> str:
        return roll_sheet(f"{self.ship.pk}/{post}/{skill}", POSTS[post].skill, skill)

    @property
    def officers(self) -> list[list[forms.BoundField]]:
        return [
            [self[post + part] for part in ("", "_skill", "_sheet", "_wage")]
            for post in OFFICERS
            if self._has(post)
        ]

    @property
    def ratings(self) -> list[forms.BoundField]:
        return [self[f"{post}_{standing}"] for post, standing in RATINGS if self._has(post)]

    def _has(self, post: str) -> bool:
        """A ship without oars is offered no rowers."""
        return "row" not in post or bool(self.ship.type.traits["rowers"])

    @property
    def kits(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}_{part}"] for part in Kit.model_fields] for name in KITS]

    def clean(self) -> None:
        players = {
            name.casefold() for name in self.campaign.characters.values_list("name", flat=True)
        }
        for post in OFFICERS:
            sheet = self.cleaned_data.get(f"{post}_sheet")
            name = read_sheet(sheet).name.casefold() if sheet else ""
            if self.cleaned_data.get(f"{post}_wage") is not None and name not in players:
                self.add_error(
                    f"{post}_wage",
                    "Only a player character's wage is set freely, in one post (rule M6).",
                )
            players.discard(name)

    @property
    def crew(self) -> Crew:
        given, hands = self.cleaned_data, []
        for post in filter(given.get, OFFICERS):
            sheet = given[f"{post}_sheet"] or self._rolled(post, given[f"{post}_skill"] or 0)
            skill = min(read_sheet(sheet).skill(POSTS[post].skill), BEST_SKILL)
            hands.append(
                Hands(
                    post=post,
                    standing=given[post],
                    skill=skill,
                    sheet=sheet,
                    wage=given[f"{post}_wage"],
                )
            )
        for post, standing in RATINGS:
            if count := given[f"{post}_{standing}"]:
                worked = max((each.legs_worked for each in self._before(post, standing)), default=0)
                hands.append(Hands(post=post, standing=standing, count=count, legs_worked=worked))
        kits = {
            name: Kit(**{part: given[f"{name}_{part}"] for part in Kit.model_fields})
            for name in KITS
        }
        return Crew(hands=hands, **kits)


class SheetForm(forms.Form):
    sheet = SheetField(label="Your sheet, as one line", help_text=f"Such as: {EXAMPLE}")


class PassageForm(DeedForm):
    to = forms.TypedChoiceField(coerce=int)
    in_cabin = forms.BooleanField(required=False)

    def __init__(self, world: World[Terms], data: Any) -> None:
        super().__init__(data)
        offer(self.fields["to"], sorted(world.chart.names.items(), key=lambda port: port[1]))
        fares = f"{world.terms.cabin_fare:,} a leg, not {world.terms.deck_fare:,}"
        self.fields["in_cabin"].label = f"In a cabin: {fares}"
