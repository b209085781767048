from pursuit.engine.chase import Item, Part
from pursuit.engine.items import suggested_drop, usable, use_up, used_between

OIL, ROPE = Part("oil", "Oil", 2), Part("rope", "Rope")
STACK = Item(id="stack", name="Oil ×2", parts=(OIL,))
BUNDLE = Item(id="odds", name="Odds and ends (Oil ×2, Rope)", parts=(OIL, ROPE))
TYPED = Item(id="net", name="Net")


def test_a_stunt_takes_one_from_a_stack_and_the_last_takes_the_item():
    fewer, net = use_up([STACK, TYPED], "stack")
    assert (fewer.name, fewer.parts, net) == ("Oil", (Part("oil", "Oil", 1),), TYPED)
    assert used_between(STACK, fewer).parts == (Part("oil", "Oil", 1),)
    assert use_up([fewer, net], "stack") == (TYPED,)
    assert use_up([STACK, TYPED], "net") == (STACK,)


def test_a_bundle_offers_each_of_its_parts():
    labels = {choice: part.label for choice, part in usable([BUNDLE, TYPED]).items()}
    assert labels == {"odds/oil": "Oil ×2", "odds/rope": "Rope", "net": "Net"}
    (rest,) = use_up([BUNDLE], "odds/rope")
    assert (rest.name, rest.parts, used_between(BUNDLE, rest).name) == ("Oil ×2", (OIL,), "Rope")


def test_worn_armour_is_never_the_suggested_drop():
    plate = Item(id="plate", name="Plate", slots=3, kind="armour")
    sack, pole = Item(id="sack", name="Sack", slots=2), Item(id="pole", name="Pole", slots=1)
    assert suggested_drop([plate, sack, pole], 3) == [sack, pole]
    assert suggested_drop([plate, sack, pole], 1) == [pole]
    assert suggested_drop([plate, sack, pole], 4) == []
