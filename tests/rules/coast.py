"""Sea Trade without a database: nine numbered ports."""

from dataclasses import replace

from trade.rehearsal.dragon import DragonScript
from trade.rehearsal.playing import ListedDice
from trade.rules.dragon.system import SEA_TRADE
from trade.rules.playing import play_out


def setting(harbours=None, terms=None, table="published", kept=0, **orders):
    script = DragonScript.model_validate(
        {
            "rules": "dragon",
            "world": {"table": table},
            "terms": terms or {},
            "orders": {"ship": "small", "home": 1, "stops": [2], "cargo": 10_000} | orders,
        }
    )
    world, plan = script.setting()
    plan = replace(plan, hulls=[plan.hulls[0]._replace(cargo=kept)])
    return replace(world, harbours=harbours or world.harbours), plan


def voyage(arrival=(), delay=(1,) * 12, news=(1,), **orders):
    dice = ListedDice({"arrival": arrival, "delay": delay, "news": news}, seed=0)
    return play_out(SEA_TRADE.begin, SEA_TRADE.advance, *setting(**orders), dice)


def money(played):
    """Every sum after the first cargo."""
    return [line for entry in played.log for line in entry["money"]][2:]


def story(played):
    return " ".join(entry["text"] for entry in played.log)
