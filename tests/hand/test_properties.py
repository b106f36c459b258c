"""Random campaigns, with standing orders, lagging and absent owners, and changed rules."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.stored import fingerprints
from campaign import ids
from campaign.models import Campaign, Report
from campaign.site.audit import audit
from tests.factories import CharacterFactory
from tests.hand.play import ready_ship, tick, voyage
from tests.play import every_sunday, fresh, gm_of, rolled_back, send
from tests.trade.test_properties import all_that_happened, logs
from trade.fortunes import fortune_of, fortunes_today
from trade.moving import set_own_date
from trade.previews import preview, seal_fate
from trade.rules.contract import Ruling
from trade.rulings import rule_on
from trade.rumours import tell_owner_now
from trade.standing import set_standing
from trade.undoing import undo

WHO, WHICH, DAYS = st.integers(0, 1), st.integers(0, 3), st.integers(1, 70)
DEEDS = st.one_of(
    st.tuples(st.just("sail"), WHICH, st.integers(0, 3)),
    st.tuples(st.just("tick"), DAYS),
    st.tuples(st.just("away"), WHO, DAYS),
    st.tuples(st.just("lag"), WHO, st.booleans()),
    st.tuples(st.just("fate"), WHICH, st.booleans()),
    st.tuples(st.just("delay"), WHICH, DAYS),
    st.tuples(st.just("tell"), WHICH),
    st.tuples(st.just("undo")),
    st.tuples(st.just("schedule")),
)
STORIES = st.tuples(st.integers(0, 2**32), st.lists(DEEDS, max_size=8))


def seeded_ids(seed):
    return patch.object(ids, "randbits", Random(seed).getrandbits)


class Game:
    def __init__(self, campaign):
        self.campaign, self.gm = campaign, gm_of(campaign)
        self.owners = [CharacterFactory(campaign=campaign) for _ in range(2)]
        self.ships = [ready_ship(owner, f"Ship {n}") for n, owner in enumerate(self.owners * 2)]

    def play(self, seed, deeds):
        Campaign.objects.update(secret=f"{seed:010x}")
        with seeded_ids(seed + 2):
            for deed in [*(("sail", n, n) for n in range(4)), *deeds]:
                self.do(*deed)
        self.campaign.refresh_from_db()

    def do(self, name, *args):
        self.campaign.refresh_from_db()
        with suppress(ValidationError, IndexError):
            getattr(self, name)(*args)

    def venture(self, which):
        return self.campaign.ventures.exclude(due=None).order_by("pk")[which]

    def sail(self, ship, repeats):
        set_standing(voyage(self.ships[ship], None), self.gm, repeats, 0)

    def tick(self, days):
        tick(self.campaign, days)

    def away(self, who, days):
        send(self.owners[who], None, home_on=self.campaign.day + days)

    def lag(self, who, lags):
        set_own_date([self.owners[who]], self.gm, self.campaign.day if lags else None)

    def fate(self, which, sinks):
        pk, revision = self.campaign.orders.order_by("pk")[which].pk, self.campaign.revision
        seal_fate(self.campaign, self.gm, pk, 40, revision, sinks=sinks, house_rule=True)

    def delay(self, which, days):
        ruling = Ruling("Becalmed.", delay=days, ransom=10)
        rule_on(self.venture(which), self.gm, ruling, self.campaign.revision)

    def tell(self, which):
        tell_owner_now(self.venture(which), self.gm, ids.random_id())

    def undo(self):
        undo(self.campaign, self.gm, self.campaign.revision)

    def schedule(self):
        every_sunday(self.campaign)


@pytest.fixture
def game(campaign, mail_on):
    return Game(campaign)


@settings(max_examples=15)
@given(STORIES, DAYS)
def test_a_preview_changes_nothing_and_equals_its_commit(game, story, days):
    with rolled_back():
        game.play(*story)
        before, logged = fingerprints(), logs()
        shown = preview(game.campaign, game.gm, days, house_rule=True)
        assert fingerprints() == before

        act = tick(game.campaign, days, previewed=shown.outcome)

        told = Report.objects.filter(act=act).values_list("character", "headline", "proceeds")
        assert sorted(told) == sorted(
            (character.pk, report["headline"], report["proceeds"])
            for character, reports in shown.told
            for report in reports
        )
        for pk, (entries, _) in logs().items():
            since = entries[len(logged.get(pk, ([], []))[0]) :]
            foreseen = [entry for each in shown.ventures if each.id == pk for entry in each.entries]
            assert [each["text"] for each in since] == [each["text"] for each in foreseen]
        assert audit()["faults"] == []
        owners = [fresh(owner) for owner in game.owners]
        assert fortune_of(fortunes_today(owners), game.campaign.day, since=-1)[0] == (-1, 0, 0)


@settings(max_examples=15)
@given(STORIES, DAYS)
def test_an_undo_leaves_all_as_it_was_and_the_dice_fall_the_same(game, story, days):
    with rolled_back():
        game.play(*story)
        before = fingerprints()
        game.tick(days)
        happened = all_that_happened()

        undo(game.campaign, game.gm, game.campaign.revision).delete()  # its line in the history

        assert fingerprints() == before
        game.tick(days)
        assert all_that_happened() == happened
