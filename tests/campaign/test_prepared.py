"""A prepared query gives what the ORM would, whatever it was first asked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse, set_script_prefix
from hypothesis import given
from hypothesis import strategies as st

from campaign.addresses import url
from campaign.encoding import remembered
from campaign.models import Character, Port
from campaign.prepared import prepared
from tests.factories import CampaignFactory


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


def test_a_query_cannot_be_shaped_by_one_callers_values(campaign):
    branching = prepared(lambda day: Character.objects.filter(**{"own_day": day} if day else {}))
    with pytest.raises(TypeError, match="cannot depend"):
        branching(3)
    with pytest.raises(AttributeError):
        prepared(lambda campaign: Character.objects.filter(own_day=campaign.day))(campaign)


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
    made = remembered(5)(lambda figures: dict(figures))
    figures = {"tax": 5}
    first = made(figures)
    figures["tax"] = 6
    assert (first, made(figures)) == ({"tax": 5}, {"tax": 6})
    assert made({"tax": 5}) is first


@pytest.mark.parametrize("prefix", ["/", f"/as/{10**18}/"])
@given(st.integers(0, 2**63 - 1), st.integers(0, 2**63 - 1))
def test_an_address_is_as_django_would_make_it(prefix, one, other):
    set_script_prefix(prefix)
    try:
        assert url("venture", one, other) == reverse("venture", args=[one, other])
        assert url("ledger_file", one, "csv") == reverse("ledger_file", args=[one, "csv"])
    finally:
        set_script_prefix("/")
