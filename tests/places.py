"""A small town, and short ways to set a route or a hunt in it."""

from tests.scripts import do, runner, setup


def way(way_id="on", **fields):
    return {"id": way_id, "name": way_id.title(), **fields}


def place(place_id, *ways, **fields):
    return {"id": place_id, "name": place_id.title(), "ways": list(ways), **fields}


def item(item_id, slots=1, kind=None):
    return {"id": item_id, "name": item_id.title(), "slots": slots, "kind": kind}


def pack(name, number, **fields):
    return [{"id": f"{name}{each}", "name": name.title(), **fields} for each in range(1, number + 1)]


AWNINGS = way(
    "awnings",
    name="Take the awnings",
    skills=["acrobatics", "dexterity"],
    dc=15,
    success={"paces": 3},
    failure={"paces": -2, "damage": 2},
)
SLOW = way("fountain", dc=None, success={"paces": -1})
MARKET = place("market", way("crowd"), AWNINGS, SLOW, text="Fish, and shouting.", cover=True)
FORK = place("fork", way("left", to="yard"), way("right", to="cellar"))
TOWN = [MARKET, FORK, place("yard", way(to="temple")), place("cellar"), place("temple", safe=True)]
DECK = {"name": "lanes", "places": [place(f"lane{number}", way()) for number in range(1, 5)]}


def route(*runners, places=TOWN, **options):
    return setup(*runners, ruleset="route", places=places, **{"deck": DECK} | options)


def hunt(*hunters, quarry=("thief",), places=TOWN, **options):
    players = [runner(each) if isinstance(each, str) else each for each in hunters or ["ada"]]
    return setup(*quarry, ruleset="hunt", pursuers=players, places=places, **{"deck": DECK} | options)


def row(played, who):
    return next(each for each in played.card["rows"] if each["id"] == who)


def notes(played, who="ada", *, rare=False):
    """A player's buttons, as each one's label and note. Those in a group are left out."""
    buttons = [each for each in row(played, who)["buttons"] if "group" not in each]
    return {each["label"]: each["note"] for each in buttons if each.get("rare", False) == rare}


def take(who, way_id, face=10, **dice):
    return do("take", who, {f"run:{who}": face} | dice, way=way_id)


def offer(who, **stunt):
    return do("offer", who, stunt={"name": "Stunt", "dc": None} | stunt)
