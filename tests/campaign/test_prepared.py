"""A prepared query gives what the ORM would, whatever it was first asked."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection
from django.db.models import Model
from django.urls import reverse, set_script_prefix
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pages import fetchers, in_play
from campaign.addresses import url
from campaign.encoding import MOST_REMEMBERED, remembered
from campaign.models import Port
from campaign.prepared import prepared
from tests.factories import CampaignFactory
from trade.rules.systems import SYSTEMS


def northern(campaign, position, word, but, *, order):
    ports = Port.objects.filter(campaign=campaign, position__lt=position, name__icontains=word)
    return ports.exclude(pk__in=but).order_by(order)


quickly = prepared(northern)


def test_it_agrees_with_the_orm(campaign):
    campaigns = campaign, CampaignFactory()
    campaign.ports.filter(position=1).update(name="100%_\\'; Bay")
    ids = list(Port.objects.values_list("pk", flat=True))

    @given(
        st.sampled_from(campaigns),
        st.integers(-1, 10),
        st.text("aAr%_\\'", max_size=2),
        st.lists(st.sampled_from(ids)),
        st.sampled_from(["position", "-position"]),
    )
    def agrees(campaign, position, word, but, order):
        expected = list(northern(campaign, position, word, but, order=order))
        asked = campaign, position, word, but
        assert quickly(*asked, order=order) == expected
        assert quickly.first(*asked, order=order) == next(iter(expected), None)
        assert quickly.sliced(*asked, order=order)(1, 2) == expected[1:3]

    agrees()


def test_rows_are_fresh_and_know_the_row_that_they_were_asked_by(
    campaign, django_assert_num_queries
):
    quickly(campaign, 1, "", [], order="id")[0].name = "Scribbled on"
    with django_assert_num_queries(1):
        (port,) = quickly(campaign, 1, "", [], order="id")
        assert port.campaign is campaign
    assert port.name == campaign.ports.first().name


@pytest.mark.parametrize(
    "build",
    [
        lambda word: Port.objects.filter(name=word) if word else Port.objects.all(),
        lambda word: Port.objects.none() if word == "x" else Port.objects.all(),
        lambda word: Port.objects.filter(name__startswith=f"{word}"),
        lambda word: Port.objects.filter(name=word.title()),
        lambda word: Port.objects.prefetch_related("campaign"),
        lambda word: Port.objects.values_list("can_be_home").distinct(),
    ],
)
def test_what_it_would_get_wrong_is_refused(db, build):
    with pytest.raises((TypeError, AttributeError, AssertionError)):
        prepared(build)("x")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_query_of_a_game_agrees_with_the_orm(db, monkeypatch, system):
    quick, compared = prepared._rows, set()

    def columns(row):
        stored = vars(row).items() if isinstance(row, Model) else ()
        return {name: value for name, value in stored if name[0] != "_"} or row

    def both(query, args, shape, window):
        found, rows = quick(query, args, shape, window), query._build(*args, **shape)
        expected = list(rows[window[1] : sum(window)] if window else rows)
        in_order = list if rows.ordered else partial(sorted, key=repr)
        assert in_order(map(columns, found)) == in_order(map(columns, expected)), query
        compared.update([query] * bool(found))
        return found

    monkeypatch.setattr(prepared, "_rows", both)
    for fetch in fetchers(in_play(system, 12, ships=12, players=3)).values():
        fetch()
    assert len(compared) > 50


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_see_one_anothers_arguments():
    def asks(campaign):
        seen = {quickly(campaign, 1, "", [], order="id")[0].campaign_id for _ in range(200)}
        connection.close()
        return seen

    campaigns = CampaignFactory.create_batch(4)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(asks, campaigns)) == [{each.pk} for each in campaigns]


def test_what_is_remembered_goes_by_the_data():
    made = remembered(lambda figures: dict(figures))
    figures = {"tax": 5}
    first = made(figures)
    figures["tax"] = 6
    assert (first, made(figures)) == ({"tax": 5}, {"tax": 6})
    assert made({"tax": 5}) is first


def test_large_things_crowd_one_another_out():
    made = remembered(lambda text: [text[0]])
    first = made("a" * (MOST_REMEMBERED // 2))
    assert made("a" * (MOST_REMEMBERED // 2)) is first
    made("b" * (MOST_REMEMBERED // 2))
    assert made("a" * (MOST_REMEMBERED // 2)) is not first


@pytest.mark.parametrize("prefix", ["/", f"/as/{10**18}/"])
@given(st.integers(0, 2**63 - 1), st.integers(0, 2**63 - 1))
def test_an_address_is_as_django_would_make_it(prefix, one, other):
    set_script_prefix(prefix)
    try:
        assert url("venture", one, other) == reverse("venture", args=[one, other])
        assert url("ledger_file", one, "csv") == reverse("ledger_file", args=[one, "csv"])
    finally:
        set_script_prefix("/")
