"""Random play, with the audit after every step, and a fork into two worlds now and then."""

from contextlib import ExitStack, suppress

from django.core.exceptions import ValidationError
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaign.models import Campaign
from campaign.site.audit import audit
from tests.hand.test_properties import DAYS, DEEDS, WHO, Game, seeded_ids
from tests.play import fresh, rolled_back
from tests.site.addresses import PARAMETERS, address
from tests.site.two_worlds import Watcher, fixed_clock_and_tokens

HIS_PAGES = [name for name, asked in PARAMETERS.items() if asked == ["character_id"]]


def test_a_long_game_balances_and_keeps_its_secrets(campaign, mail_on):
    forks_with_a_secret = []

    class LongGame(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.exits = ExitStack()
            for each in rolled_back(), fixed_clock_and_tokens(), seeded_ids("game"):
                self.exits.enter_context(each)
            self.game = Game(fresh(campaign))
            self.game.play(0, [])

        def teardown(self):
            self.exits.close()

        @rule(deeds=st.lists(DEEDS, min_size=1, max_size=3))
        def act(self, deeds):
            for deed in deeds:
                self.game.do(*deed)

        @rule(who=WHO, days=DAYS, is_away=st.booleans())
        def fork(self, who, days, is_away):
            """Worlds with other dice look the same to him, if he is told nothing in either."""
            owner, worlds = self.game.owners[who], []
            pages = [("get", address(name, {"character_id": owner.pk})) for name in HIS_PAGES]
            if is_away:
                self.game.do("away", who, days + 1)
            with rolled_back():
                watcher, told = Watcher(owner, lambda: pages), owner.reports.count()
                for secret in "01", "02":
                    with rolled_back(), seeded_ids("fork"), suppress(ValidationError):
                        Campaign.objects.update(secret=secret)
                        self.game.tick(days)
                        if owner.reports.count() == told:
                            his = campaign.ventures.filter(orders__character=owner).order_by("pk")
                            worlds.append((watcher.look(), list(his.values("state", "due"))))
            if len(worlds) == 2:
                assert worlds[0][0] == worlds[1][0]
                forks_with_a_secret.append(worlds[0][1] != worlds[1][1])

        @invariant()
        def the_books_balance(self):
            assert audit()["faults"] == []

    run_state_machine_as_test(LongGame, settings=settings(max_examples=8, stateful_step_count=8))
    assert any(forks_with_a_secret)
