"""Bringing characters into a campaign, and changing who plays them."""

from django.core.exceptions import ValidationError

from campaign.bulk import Batch
from campaign.deeds import locked, record
from campaign.ledger import book
from campaign.mail.outbox import recall
from campaign.models import Campaign, Character, Letter, Port, PurseEntry, Stay, User

MOST_CHARACTERS = 500


def add_character(campaign: Campaign, name: str, home: Port, player: User | None) -> Character:
    with locked(campaign):
        if campaign.characters.count() >= MOST_CHARACTERS:
            raise ValidationError(f"A campaign holds at most {MOST_CHARACTERS} characters.")
        character = Character(campaign=campaign, name=name, home=home, player=player)
        _check_name(character)
        character.save(force_insert=True)
        batch, purse = Batch(), campaign.starting_purse
        book(batch, character, campaign.day, PurseEntry.Kind.GRANT, purse, "Starting purse")
        batch.write()
        return character


def change_character(
    character: Character, by: User, name: str, home: Port, player: User | None
) -> None:
    with locked(character.campaign):
        if home != character.home and not character.stays.filter(day=0).exists():
            # A new home is where he buys ships from now on; it does not rewrite where he has been.
            Stay.objects.create(character=character, day=0, port=character.home)
        if player != character.player:
            recall(Letter.objects.filter(report__character=character))
        was = character.name
        character.name, character.home, character.player = name, home, player
        _check_name(character)
        character.save(update_fields=["name", "home", "player"])
        text = f"{was} is now {name} of {home}, played by {player or 'the GM'}"
        record(character.campaign, by, text)


def _check_name(character: Character) -> None:
    others = character.campaign.characters.exclude(pk=character.pk).values_list("name", flat=True)
    if character.name.casefold() in map(str.casefold, others):
        raise ValidationError({"name": f"There is already a {character.name} in this campaign."})
