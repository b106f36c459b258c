"""Bringing characters into a campaign, and changing who plays them."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked, record
from campaign.ids import random_id
from campaign.ledger import book
from campaign.mail.outbox import recall_news_of
from campaign.models import Campaign, Character, Port, PurseEntry, User

MOST_CHARACTERS = 500


def add_character(
    campaign: Campaign,
    name: str,
    home: Port,
    player: User | None,
    by: User | None = None,
    social_class: str = "",
) -> Character:
    """`by` is the GM, unless the player came in by an invitation."""
    with locked(campaign):
        if campaign.characters.count() >= MOST_CHARACTERS:
            raise ValidationError(f"A campaign holds at most {MOST_CHARACTERS} characters.")
        character = Character(
            campaign=campaign, name=name, home=home, player=player, social_class=social_class
        )
        _check_name(character)
        character.save(force_insert=True)
        batch, purse = Batch(random_id()), campaign.starting_purse
        book(batch, character, campaign.day, PurseEntry.Kind.GRANT, purse, "Starting purse")
        record(campaign, by or player, f"{name} joined, with {campaign.coins(purse)}", batch)
        return character


def change_character(
    character: Character, by: User, name: str, player: User | None, social_class: str = ""
) -> None:
    if (name, player, social_class) == (character.name, character.player, character.social_class):
        return
    with locked(character.campaign, outside_the_game=True):
        if character.player and player != character.player:
            recall_news_of(character)
        was = character.name
        character.name, character.player, character.social_class = name, player, social_class
        _check_name(character)
        character.save(update_fields=["name", "player", "social_class"])
        text = f"{was} is now {name}, played by {player or 'the GM'}"
        record(character.campaign, by, text)


def _check_name(character: Character) -> None:
    others = character.campaign.characters.exclude(pk=character.pk).values_list("name", flat=True)
    if character.name.casefold() in map(str.casefold, others):
        raise ValidationError({"name": f"The name {character.name} is taken in this campaign."})
