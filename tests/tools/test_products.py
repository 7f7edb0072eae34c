import pytest

from roomwise import Roomwise
from roomwise.kg import products
from roomwise.tools.products.words import price_limit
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


def test_advice_names_what_fits_in_colour_and_budget(roomwise):
    answer = roomwise.ask(ARMCHAIR, "bedroom")
    assert sorted(offered(answer)) == ["Nook armchair", "Plain armchair"]
    assert "£250" in answer.text and "shop.csv" in answer.text
    assert roomwise.preview("bedroom", answer.advice[0].products[0].changes).objects[-1].size[2] == 0.85
    assert offered(roomwise.ask(f"{ARMCHAIR} My budget is £200.", "bedroom")) == ["Plain armchair"]


def test_a_product_that_would_not_fit_the_gap_is_passed_over(roomwise):
    beside = [{"label": "wardrobe", "center": [x, 0.3, 1], "size": [1, 0.6, 2]} for x in (0.5, 2.3)]
    room = {"outline": [[0, 0], [2.8, 0], [2.8, 4], [0, 4]], "objects": beside}
    roomwise.add(Upload("cases.csv", b"name,size (cm)\nWide bookcase,105x30x180\nSlim bookcase,75x30x180\n"))
    fields = {"label": "bookcase", "center": [1.4, 0.15, 0.9], "size": [0.8, 0.3, 1.8], "yaw": 0}
    (finding,) = roomwise.run("fitting_products", {"changes": [{"op": "add", "fields": fields}]}, room)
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


def test_a_size_is_no_price():
    assert [price_limit(text)[0] for text in ("under €1.200", "a $2 lamp", "under 90 cm")] == [1200, None, None]


def test_a_large_catalogue_is_stored_and_replaced_whole(roomwise):
    def listed(numbers, price):
        return Upload("big.csv", ("id,name,price\n" + "".join(f"{n},Stool {n},{price}\n" for n in numbers)).encode())

    roomwise.add(listed(range(1300), 1.0))
    roomwise.add(listed(range(100, 1350), 2.5))
    stools = products.of_kind(roomwise._library.store, "stool")
    assert sorted((int(stool.id), stool.price) for stool in stools) == [(n, 2.5) for n in range(100, 1350)]
