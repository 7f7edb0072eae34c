import pytest

from roomwise import Roomwise
from roomwise.agents.planner.graph.bounds import price_cap
from roomwise.kg import products
from roomwise.workspace import Upload

SHOP = """id,name,colour,price (GBP),size (cm)
1,Nook armchair,yellow,250,80x80x85
2,Plain armchair,grey,120,75x80x85
3,Vast armchair,yellow,90,200x190x90
4,Loud armchair,blue,100,80x80x85
5,Hall shoe cabinet,white,60,80x25x100
6,Dream cot,white,150,70x140x90
"""
ARMCHAIR = "Where could I put an armchair?"


@pytest.fixture
def roomwise(address, bedroom):
    with Roomwise(address) as roomwise:
        roomwise.add(bedroom, Upload("shop.csv", SHOP.encode()))
        yield roomwise


def offered(answer):
    return [offer.product.label for advice in answer.advice for offer in advice.products]


def test_search_finds_by_meaning_and_cites(roomwise):
    best = roomwise.search("somewhere for a baby to sleep", ["products"])[0]
    assert (best.value, best.source) == ("Dream cot", "shop.csv, line 7")
    assert roomwise.search('shoe/"cabinet" -(*) \\ {')[0].value == "Hall shoe cabinet"
    assert roomwise.search("wardrobe", ["objects"])[0].source == "bedroom"
    assert roomwise.search("quantum chromodynamics") == []
    assert roomwise.ask("find something to put shoes in").value[0] == "Hall shoe cabinet"


def test_the_advised_colour_comes_first_and_one_that_clashes_is_left_out(roomwise):
    fields = {"label": "armchair", "center": [2, 2, 0.425], "size": [0.8, 0.8, 0.85], "color": "yellow"}
    room = {"outline": [[0, 0], [4, 0], [4, 4], [0, 4]]}
    (finding,) = roomwise.run("products_for_advice", {"changes": [{"op": "add", "fields": fields}]}, room)
    assert finding.value == ["Nook armchair", "Plain armchair"]


def test_advice_names_what_fits_within_the_budget(roomwise):
    answer = roomwise.ask(ARMCHAIR, "bedroom")
    assert "Nook armchair" in offered(answer) and "Vast armchair" not in offered(answer)
    assert "£250" in answer.text and "shop.csv" in answer.text
    assert roomwise.preview("bedroom", answer.advice[0].products[0].changes).objects[-1].size[2] == 0.85
    cheap = offered(roomwise.ask(f"{ARMCHAIR} My budget is £200.", "bedroom"))
    assert "Plain armchair" in cheap and "Nook armchair" not in cheap


def test_a_product_that_would_not_fit_the_gap_is_passed_over(roomwise):
    beside = [{"label": "wardrobe", "center": [x, 0.3, 1], "size": [1, 0.6, 2]} for x in (0.5, 2.3)]
    room = {"outline": [[0, 0], [2.8, 0], [2.8, 4], [0, 4]], "objects": beside}
    roomwise.add(Upload("cases.csv", b"name,size (cm)\nWide bookcase,105x30x180\nSlim bookcase,75x30x180\n"))
    fields = {"label": "bookcase", "center": [1.4, 0.15, 0.9], "size": [0.8, 0.3, 1.8], "yaw": 0}
    (finding,) = roomwise.run("products_for_advice", {"changes": [{"op": "add", "fields": fields}]}, room)
    assert finding.value == ["Slim bookcase"]


def test_a_changed_file_replaces_only_its_own_products(roomwise):
    roomwise.add(Upload("other.csv", b"id,name\n5,Boot rack for shoes\n"))
    assert {f.value for f in roomwise.search("shoe", ["products"])} == {"Hall shoe cabinet", "Boot rack for shoes"}
    roomwise.add(Upload("shop.csv", SHOP.replace("Hall", "Porch").encode()))
    assert {f.value for f in roomwise.search("shoe", ["products"])} == {"Porch shoe cabinet", "Boot rack for shoes"}


def test_removing_a_catalogue_leaves_nothing(roomwise):
    for question in ("How wide is the bed?", ARMCHAIR, "search the catalogue for shoe storage"):
        roomwise.ask(question, "bedroom", "talk")
    roomwise.remove("shop.csv")
    assert [message for message, _ in roomwise.transcript("talk")] == ["How wide is the bed?"]
    store = roomwise._library.store
    left = str([store.read(entry.kind, entry.id).triples for entry in store.entries(None)])
    assert "Nook" not in left and "shop.csv" not in left
    assert not roomwise.search("shoe", ["products"]) and not offered(roomwise.ask(ARMCHAIR, "bedroom"))


@pytest.mark.parametrize(
    ("text", "cap"),
    [
        ("under €1.200", 1200),
        ("nothing over 100 euros", 100),
        ("my budget is about 400", 400),
        ("I have 1.5k to spend", 1500),
        ("I don't want to spend more than 300", 300),
        *((text, None) for text in ("a $2 lamp", "under 90 cm", "up to 12 chairs", "over 200")),
    ],
)
def test_a_price_cap_is_told_from_other_figures(ontology, text, cap):
    assert price_cap(text, ontology)[0] == cap


def test_search_keeps_to_a_price_cap(roomwise):
    assert {found.value for found in roomwise.search("armchair under £110")} >= {"Vast armchair", "Loud armchair"}
    assert "Plain armchair" not in roomwise.ask("search the catalogue for somewhere to sit under £110").text


def test_a_large_catalogue_is_stored_and_replaced_whole(roomwise):
    def listed(numbers, price):
        return Upload("big.csv", ("id,name,price\n" + "".join(f"{n},Stool {n},{price}\n" for n in numbers)).encode())

    roomwise.add(listed(range(1300), 1.0))
    roomwise.add(listed(range(100, 1350), 2.5))
    stools = products.of_kind(roomwise._library.store, "stool")
    assert sorted((int(stool.id), stool.price) for stool in stools) == [(n, 2.5) for n in range(100, 1350)]


def test_a_namesake_from_elsewhere_says_that_both_are_kept(roomwise, tmp_path):
    (path := tmp_path / "shop.csv").write_text(SHOP)
    first, again = (roomwise.add(path).sources[0] for _ in range(2))
    assert first.name == "shop.csv 2" and "is kept" in first.notes[0]
    assert again.replaced and not again.notes
