from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.readers.files import File
from campaign.readers.maps import sort_tables
from campaign.readers.places import match_places, read_places
from tests.readers.files import OURS, outside, workbook

PORTS = [("Séverac", 40.5, -120.75), ("Kel'ath", -44.25, 31.0)]
CLEAN = "name,latitude,longitude\nSéverac,40.5,-120.75\nKel'ath,-44.25,31\n"


def ports(findings):
    return [(each["name"], each["latitude"], each["longitude"]) for each in findings["ports"]]


def routes(findings):
    return sorted(tuple(each.values()) for each in findings["routes"])


@pytest.mark.parametrize(
    "file",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        "My ports, as of spring\n\n" + CLEAN.replace("\n", "\n,,\n"),
        "LNG , Town , Lat (°)\n120.75° W, Séverac ,40.5 N\n31 E,Kel'ath,−44.25\n",
        "name;lat;lon\nSéverac;40°30′N;120°45'00″W\nKel'ath;-44° 15';31°\n",
        "id,label,x,y\n1,Séverac,-120.75,40.5\n2,Kel'ath,31,-44.25\n",
        workbook(Notes=[["Read me"]], Ports=[["Title"], [], ["Name", "Lat", "Lon"], *PORTS]),
    ],
    ids=range(10),
)
def test_places_as_people_save_them(inspect, file):
    assert ports(inspect(file)) == PORTS


@pytest.mark.parametrize("name", ["览测户烂", "Москва", "Kel’ath", "👩\u200d💻"])
def test_a_name_in_any_script_stays_as_it_is(inspect, name):
    assert ports(inspect(f"name\n{name}\nSe\u0301verac")) == [
        (name, None, None),
        ("Séverac", None, None),
    ]


def test_azgaars_ports_are_matched_by_the_names_of_their_columns(inspect):
    first = inspect(OURS / "burgs-longitude-first.csv")
    assert ports(first) == [("Kel'ath", 44.25, 31.5), ("Séverac", 40.5, -120.75)]
    assert [port["region"] for port in first["ports"]] == ["Kingdom of Orl", ""]
    assert ports(inspect(OURS / "burgs-extra-field.csv")) == [
        ("Tarn", -3.5, 12.25),
        ("Tarn", -7, 15.5),
    ]
    later = inspect(
        "Id,Burg,X,Y,Latitude,Longitude,Port\n1,Tarn,80.5,20.1,3,4,port\n2,Oum,1,1,1,1,"
    )
    assert [(port["x"], port["latitude"]) for port in later["ports"]] == [(80.5, 3)]


def test_routes_take_as_long_back_unless_the_file_says_otherwise(inspect):
    file = "From,To,Time (weeks),Back,Type\nA,B,1,,\nB,C,2 days,3 days,Road\nC,D,1,no,upstream\n"
    assert routes(inspect(file)) == [
        ("A", "B", 7, "sea"),
        ("B", "A", 7, "sea"),
        ("B", "C", 2, "road"),
        ("C", "B", 3, "road"),
        ("C", "D", 7, "river"),
    ]
    assert routes(inspect("source,target,days\n1,2,0.5\n2,1,9")) == [
        ("1", "2", 0.5, "sea"),
        ("2", "1", 9, "sea"),
    ]


def test_days_back_are_in_the_unit_of_the_days_out(inspect):
    assert [route[2] for route in routes(inspect("from,to,weeks,back\nA,B,2,3"))] == [14, 21]
    assert [route[2] for route in routes(inspect("from,to,Time (hrs),back\nA,B,48,1d"))] == [2, 1]


def test_fractions_of_a_day_and_a_column_for_one_way(inspect):
    file = "from,to,days,one way\nA,B,1½ days,yes\nB,C,2 1/4,x"
    assert [route[:3] for route in routes(inspect(file))] == [("A", "B", 1.5), ("B", "C", 2.25)]


def test_a_cell_that_shows_a_percentage_is_read_as_shown():
    book = openpyxl.load_workbook(BytesIO(workbook(P=[["name", "ice"], ["A", 1]])))
    book.active["B2"].number_format = "0%"
    book.save(saved := BytesIO())
    table = sort_tables(File("a.xlsx", saved.getvalue()), None).places
    assert read_places(table, match_places(table))[0].ice_chance == 100


def test_a_workbook_may_hold_both_tables(inspect):
    book = workbook(
        R=[["From", "To", "Days"], [1, "oum", 2.5]], P=[["Id", "Name"], [1, "Tarn"], [2, "Oum"]]
    )
    assert routes(inspect(book)) == [("Oum", "Tarn", 2.5, "sea"), ("Tarn", "Oum", 2.5, "sea")]


def bomb():
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", bytes(101 * 2**20))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("name,lat,lon\nA,1,2\n\nB,95,2", "row 4, column lat: “95” is not between -90 and 90"),
        ("name,lat,lon\nA,north,2", "row 2, column lat: “north” is not a number"),
        ("name,lat,lon\nA,,2", "row 2, column lat: it is blank"),
        ("name,lat,lon\n,1,2", "row 2, column name"),
        ("name,lat,lon\nA, the Great,1,2", "row 2, column 4: there is no such column"),
        ("id,name\n1,A\n1,B", "row 3, column id: row 2 has the id 1 too"),
        (
            "Burg,Capital,Port\nA, the Great,capital,port",
            "row 2, column Port: “capital” is neither",
        ),
        ('name,x,y\nA,"1,234",900\nB,5,900', "could have thousands or decimals"),
        ("Ort,Breite\nA,1", "no column of names. Its columns are: Ort, Breite"),
        ("from,to,days\nA,A,1", "row 2, column to: the route ends where it begins"),
        ("from,to,days\nA,B,0", "row 2, column days"),
        ("from,to,days,kind\nA,B,1,air", "column kind: “air” is not sea, river or road"),
        ('name,note\nA,"the old port\nB,x\n', "Row 2, column 2: a quote is never closed"),
        ("from,to,time (months)\nA,B,2", "not in days, weeks or hours"),
        ("from,to,days\nA,B,2 moons", "not a number of days, weeks or hours"),
        ("name,ice\nA,0.25", "For 25%, write 25"),
        ("name,lat,lon\n", "no rows under a header"),
        (lambda: "name\n" + "A\n" * 10_001, "more than 10,000 places"),
        (lambda: "from,to,days\n" + "A,B,1\n" * 50_100, "more than 50,000 rows"),
        (lambda: "name" + ",a" * 200 + "\nA", "more than 200 columns"),
        (lambda: "x" * (10 * 2**20 + 1), "larger than 10 MB"),
        (bomb, "unpacks to more than 100 MB"),
        (b"PK\x03\x04 and no more", "not a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81\x8d", "not text"),
    ],
    ids=lambda each: each[:25] if isinstance(each, str) else "",
)
def test_a_bad_table_is_refused_by_row_and_column(inspect, file, why):
    assert why in inspect.refusal(file() if callable(file) else file)


def test_a_missing_file_is_named(inspect, tmp_path):
    assert "gone.csv: No such file" in inspect.refusal(tmp_path / "gone.csv")


@given(
    st.sampled_from(["name,lat,lon\n", "from,to,days\n", ""]), st.text('a1,;"\n\r.-e°', max_size=40)
)
def test_any_text_is_read_or_refused_and_never_crashes(inspect, header, text):
    assert inspect.run(header + text)[0] in (0, 2)


@pytest.mark.outside_file
@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("samples/burgs-2022-10-poily.csv", 102, ("Zor", 64.09, -83.34)),
        ("data/orbis/gorbit-nodes.csv", 677, ("Abodiacum", 47.909, 10.909)),
        ("data/orbis/sites_extended.csv", 670, ("Abodiacum", 47.909, 10.909)),
        ("data/orbis/mediterranean-ports.csv", 30, ("Ostia", 41.754, 12.287)),
    ],
)
def test_real_files(inspect, name, count, first):
    found = ports(inspect(outside(name)))
    assert (len(found), found[0]) == (count, first)
