"""No id, field name or path reaches a screen, whatever is pressed or typed."""

import re
from random import Random

import pytest

from pursuit.library.shelf import DECKS, PARTIES, PRESETS, built_in
from pursuit.registry import RULESETS
from tests.places import route
from tests.scripts import do, play, runner, setup
from tests.service.screens import MARK, Screens, filled, marked

_IDS_AND_PATHS = rf"{MARK}|\w_\w|[a-z]:[a-z]|\w#\d| > |[`{{}}]"
_PROTOCOL = r"\b(ids?|JSON object|null|[Ee]ngaged|commands?|request|setup)\b"
_MARSHMALLOW = r"Not a valid|Missing data|Invalid |Must be|Longer than|Unknown field|Field may"
RAW = re.compile(f"{_IDS_AND_PATHS}|{_PROTOCOL}|{_MARSHMALLOW}")
PARTY = marked(PARTIES.built_in()[0]["runners"])


def setup_for(ruleset, preset=None):
    """The sample party against a ready-made chase of these rules, or else against the ruleset's own sample."""
    spec = RULESETS[ruleset]
    presets = (each for each in built_in(PRESETS).values() if each["ruleset"] == ruleset and each[spec.foe_side])
    source = marked(preset or next(presets, spec.sample["setup"]))
    options = source.get("options", {})
    if "deck" in options:
        options["deck"] = marked(built_in(DECKS)[options["deck"]])
    return {"ruleset": ruleset, "options": options, spec.rules.side: PARTY, spec.foe_side: source[spec.foe_side]}


def raw(screens):
    return {text: sent for text, sent in screens.read.items() if RAW.search(text)}


@pytest.fixture
async def screens(host):
    opened = Screens(host)
    yield opened
    opened.service.close()


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_in_a_chase(screens, ruleset):
    await screens.play(setup_for(ruleset), 8, Random(0))
    assert len(screens.refusals) > 20
    assert not raw(screens)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_in_the_start_form(screens, ruleset):
    setup = setup_for(ruleset)
    setup["options"].pop("deck", None)
    form = next(each for each in (await screens.catalogue())["rulesets"] if each["name"] == ruleset)
    sent = [*filled(setup, form["options"], ["options"])]
    for side in ("runners", "pursuers"):
        sent += [setup | {side: []}, *filled(setup, form[side], [side, 0])]
    for each in sent:
        if await screens.send(None, {"action": "start", "setup": each}):
            await screens.send(None, {"action": "undo"})
        else:
            await screens.send("preset-save", {"name": "Mine", "setup": each})
            await screens.send("party-save", {"name": "Ours", "setup": each})
    assert len(screens.refusals) > 5
    assert not raw(screens)


async def test_in_the_editor(screens):
    catalogue = await screens.catalogue()
    blanks = marked(catalogue["blanks"])
    sent = [("hazards", each) for each in filled(blanks["hazards"], [catalogue["hazards"], catalogue["scenery"]])]
    for ruleset, forms in catalogue["places"].items():
        place = [*forms["place"].values(), *forms["extras"], {"path": ["ways"], "kind": "many"}]
        place = [box for box in place if box["path"] != ["ending"]]
        way = [*forms["way"].values(), *(box for outcome in forms["outcomes"] for box in outcome["inputs"])]
        chase = {"name": "Mine", "ruleset": ruleset, RULESETS[ruleset].foe_side: [{"id": "foe", "name": "Ghoul"}]}
        chase = marked(chase | {"options": {"places": [{"id": "first"} | forms["new_place"]]}})
        first = ["options", "places", 0]
        sent += [("presets", each) for each in (*filled(chase, place, first), *filled(chase, way, [*first, "ways", 0]))]
        if ruleset == blanks["presets"]["ruleset"]:
            sent += [("decks", each) for each in filled(blanks["decks"], place, ["places", 0])]
            sent += [("decks", blanks["decks"] | change) for change in ({"places": []}, {"name": ""})]
    for kind, entry in sent:
        await screens.send("prepare-check", {"kind": kind, "entry": entry})
    assert len(screens.read) > 30
    assert not raw(screens)


async def test_programs_still_get_the_code_the_path_and_the_ids(api):
    await api.start("ada", "ben")
    for command, code, message, path, problem in [
        (do("set", "ada", changes={}), "invalid", "Nothing has been changed yet.", ["changes"], "names nothing"),
        (do("set", "ada", changes={"max_hp": -1}), "invalid", "Max must be", ["changes", "max_hp"], "must be a whole"),
        (do("run", "cy"), "unknown_participant", "That runner is not in", ["who"], "Use one of: ada, ben"),
        (do("run", "ada", {"run:cy": 1}), "bad_dice", "This chase has no such die.", ["dice"], "look like run:ada"),
    ]:
        refused = await api.send(command)
        assert (refused["code"], refused["message"][: len(message)], refused["field"]["path"]) == (code, message, path)
        assert problem in refused["field"]["problem"]


@pytest.mark.parametrize(
    ("start", "who", "changes", "words"),
    [
        (route(pursuers=[runner("it"), runner("wolf")]), "it", {"waits_at": "yard"}, "waits at Yard."),
        (route("ada", "ben"), "ada", {"status": "engaged"}, "A change for Ada: fighting."),
        (setup(ruleset="dash"), "ada", {"walk": 25}, "A change for Ada: speed 25."),
        (setup(), "it", {"waits_at": "yard"}, "do not use waits at,"),
    ],
)
def test_a_ruling_is_told_in_the_words_of_its_form(start, who, changes, words):
    assert words in " ".join(play(start, do("set", who, changes=changes)).story)


async def test_rolls_and_undo_say_what_was_done(api):
    await api.start("ada", "ben")
    await api.send(do("run", "ada"))
    await api.send(do("remove", "ada"))
    desk = (await api.send(do("halt")))["view"]["desk"]
    assert desk["buttons"][-1]["note"] == "halt the pursuer"
    labels = [each["hint"] for each in (await api.ask("panel", {"name": "amend"}))["buttons"] if "hint" in each]
    assert "Someone's run (d20), round 1" in labels
