from collections import Counter

from trade.rules.dice import Dice


def rolls(dice, legs):
    return {leg: dice.roll("arrival", 100, leg=leg) for leg in legs}


def test_a_die_does_not_depend_on_the_order_of_rolling():
    assert rolls(Dice(b"s", 1, {}), range(20)) == rolls(Dice(b"s", 1, {}), range(19, -1, -1))


def test_each_secret_and_each_venture_has_its_own_dice():
    seen = [rolls(Dice(*key, {}), range(20)) for key in ((b"s", 1), (b"s", 2), (b"t", 1))]
    assert seen[0] != seen[1] != seen[2] != seen[0]


def test_every_face_comes_up_as_often():
    faces = Counter(rolls(Dice(b"s", 1, {}), range(50_000)).values())
    assert set(faces) == set(range(1, 101))
    assert sum((times - 500) ** 2 / 500 for times in faces.values()) < 149  # chi-square, 0.1%


def test_an_override_is_kept_beside_the_roll_and_disturbs_no_other():
    fair, loaded = Dice(b"s", 1, {}), Dice(b"s", 1, {"arrival/1/0/0": 100})
    natural = rolls(fair, range(3))

    assert rolls(loaded, range(3)) == natural | {1: 100}
    assert [roll.get("natural") for roll in loaded.rolls] == [None, natural[1], None]
