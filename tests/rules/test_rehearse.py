import json
import os
import subprocess
import sys
import tomllib

import pytest

from campaign.site.cli import main
from tests.play import CASES

GOOD = """
rules = "dragon"
[orders]
ship = "small"
home = 1
stops = [3]
cargo = 10000
[dice]
arrival = [62, 50]
delay = [2]
"""


@pytest.fixture
def rehearse(tmp_path, capsys):
    def run(text, *flags):
        file = tmp_path / "voyage.toml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(["rehearse", str(file), *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_each_case(rehearse, case):
    code, out, err = rehearse(case.read_text(), "--json")
    assert (code, err) == (0, "")
    assert json.loads(out).items() >= tomllib.loads(case.read_text())["expect"].items()


def test_it_prints_the_log_and_the_accounts(rehearse):
    _, out, _ = rehearse(GOOD)
    assert "Week  2  We made Port 3 (rolled 62, 1 port bypassed)." in out
    assert "Import tax -625" in " ".join(out.split())
    assert "Cash 11,375" in " ".join(out.split())


def test_a_difference_from_what_was_expected_exits_1(rehearse):
    code, _, err = rehearse(GOOD + "[expect]\ncash = 11500\nweeks = 6")
    assert (code, err) == (1, "expect.cash: expected 11500, but got 11375\n")


def test_the_odds_are_exact(rehearse):
    odds = json.loads(rehearse(GOOD, "--odds", "--json")[1])
    assert odds["p_lost"] == pytest.approx(0.19)
    assert odds["mean_cash"] == pytest.approx(0.9 * (10_700 * 0.95 - 0.9 * 500))


def test_dice_that_are_not_listed_follow_the_seed(rehearse):
    unlisted = GOOD.partition("[dice]")[0]
    first, again, other = (rehearse(unlisted, "--json", "--seed", seed)[1] for seed in "112")
    assert first == again
    assert json.loads(first)["rolls"] != json.loads(other)["rolls"]


def test_a_house_rule_can_be_tried(rehearse):
    assert json.loads(rehearse(GOOD + "[terms]\ntax_percent = 10", "--json")[1])["cash"] == 10_750


@pytest.mark.parametrize(
    "text",
    [
        GOOD.replace("\n", "\r\n"),
        GOOD.encode("utf-8-sig"),
        GOOD.replace("10000", '"10,000"'),
        GOOD.replace("10000", '"10 000"'),
        GOOD.replace("10000", "10000.0"),
        GOOD.replace("small", "Small").replace("dragon", "DRAGON"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(rehearse, text):
    assert json.loads(rehearse(text, "--json")[1])["cash"] == 11_375


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GOOD.replace("cargo", "kargo"), "orders.kargo: unknown key"),
        ("colour = 1\n" + GOOD, "colour: unknown key"),
        (GOOD + "helm = [1]", "dice.helm: unknown key"),
        (GOOD + "[expect]\nprofit = 1", "expect.profit: unknown key"),
        (GOOD + "[terms]\ntax = 1", "terms.tax: unknown key"),
        (GOOD.replace("10000", "10001"), "orders.cargo: The small merchant carries at most 10,000"),
        (GOOD.replace("10000", "10.000"), "orders.cargo: The dot in 10.000"),
        (GOOD.replace("10000", "true"), "orders.cargo: Enter a whole number"),
        (GOOD.replace("10000", "-5"), "orders.cargo"),
        (GOOD.replace("[3]", "[1]"), "orders.stops: Port 1 is her home port"),
        (GOOD.replace("[3]", "[]"), "orders.stops"),
        (GOOD.replace("home = 1", "home = 10"), "orders.home"),
        (GOOD.replace("62", "101"), "dice.arrival: 101 cannot be rolled"),
        (GOOD.replace("dragon", "chess"), "rules: name the rule system"),
        (GOOD.replace("10000", "10,000"), "line 7"),
        (GOOD.encode("utf-16"), "UTF-8"),
        (GOOD + "#" * 100_000, "at most 100,000 bytes"),
        ("a = " + "[" * 5_000, "not valid TOML"),
    ],
    ids=lambda value: value if len(value) < 70 else "",
)
def test_a_bad_file_exits_2_naming_the_cause(rehearse, text, fault):
    code, out, err = rehearse(text)
    assert (code, out) == (2, "")
    assert fault in err


def test_it_needs_no_database_and_leaves_no_trace(tmp_path):
    program = "import sys, campaign.site.cli as c; c.main(); assert 'django' not in sys.modules"
    env = os.environ | {"ARGOSY_DATA": str(tmp_path / "data")}
    subprocess.run([sys.executable, "-c", program, "rehearse", CASES[0]], env=env, check=True)
    assert not list(tmp_path.iterdir())
