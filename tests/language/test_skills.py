"""Skills have one id, and are shown and typed in the table's language."""

import pytest

from pursuit.kit.sheets import Reading
from pursuit.language import Language, catalogues, in_language
from pursuit.language.skills import SKILLS, skill_id, skill_name
from pursuit.library import hazard_files
from pursuit.library.printed.ways import offer_in
from pursuit.library.setups import opening_of
from pursuit.library.shelf import HAZARDS, PRESETS
from pursuit.views.skill_notes import skill_notes
from tests.places import place, route, take, way
from tests.scripts import do, runner

GERMAN = Language("de")
NAMES = {"athletics": "Athletik", "strength": "Stärke", "insight": "Motiv erkennen", "{topic} lore": "Wissen ({topic})"}
WALL = [place("wall", way("up", skills=["athletics"]), way("over", skills=["Stärke"])), place("yard", way())]


@pytest.fixture
def german(tmp_path, monkeypatch):
    """A few skills, whatever the real catalogue comes to call them."""
    entries = (f'msgctxt "skill"\nmsgid "{skill}"\nmsgstr "{name}"\n\n' for skill, name in NAMES.items())
    (tmp_path / "de.po").write_text("".join(entries), "utf-8")
    monkeypatch.setattr(catalogues, "_folders", [tmp_path])
    catalogues.catalogue.cache_clear()
    yield
    catalogues.catalogue.cache_clear()


@pytest.fixture
async def table(api, german):
    await api.ask("settings", {"language": "de"})
    return api


@pytest.mark.parametrize("code", catalogues.CODES)
def test_every_shown_name_leads_back_to_its_skill(code):
    skills = [*SKILLS, "farming lore", "juggling"]
    with in_language(Language(code)):
        assert [skill_id(skill_name(skill)) for skill in skills] == skills
        assert not [name for name in map(skill_name, skills) if set(name) & set(",;0123456789")]


def test_a_skill_is_typed_in_either_language_with_any_case_or_accents(german):
    typed = ["ATHLETIK", " Athletics", "starke", "motiv  erkennen", "wissen (Bäume)", "Töpfern"]
    with in_language(GERMAN):
        assert list(map(skill_id, typed)) == ["athletics", "athletics", "strength", "insight", "bäume lore", "töpfern"]
    assert skill_id("Athletik") == "athletik"


async def test_typed_skills_count_and_outlast_a_change_of_language(table, host):
    await table.send(do("start", setup=route(runner("ada", skills={"athletik": 7}), "ben", places=WALL)))
    rolled = await table.send(take("ben", "up"))
    await table.send(do("set", "ada", changes={"skills": {"Athletik": 7, "starke": 3}}))
    await table.ask("settings", {"language": "en"})
    assert "seq" in await table.send(do("amend", dice={"run:ben": 15}, step=rolled["seq"]))
    record = host.load(table.id).now.state.record
    assert record.chase.runner("ada").skills == {"athletics": 7, "strength": 3}
    assert record.rules.places[0].ways[1].skills == ("strength",)
    assert "athletik" not in (await table.ask("draft", {}))["setup"]["runners"][0]["skills"]


async def test_a_correction_does_not_give_a_meaning_to_what_was_typed_in_english(api, host, german):
    await api.send(do("start", setup=route("ada", "ben", places=WALL)))
    rolled = await api.send(take("ben", "up"))
    await api.send(do("set", "ada", changes={"skills": {"athletik": 7}}))
    await api.ask("settings", {"language": "de"})
    assert "seq" in await api.send(do("amend", dice={"run:ben": 15}, step=rolled["seq"]))
    assert host.load(api.id).now.state.record.chase.runner("ada").skills == {"athletik": 7}


async def test_what_is_kept_holds_ids(table, host):
    await table.ask("preset-save", {"name": "Mauer", "setup": route(places=WALL)})
    pits = {"name": "Gruben", "entries": [{"name": "Grube", "dc": 12, "paces": -1, "skills": ["athletik"]}]}
    assert ["message" in await table.ask("hazards-save", pits) for _ in range(2)] == [True, True]
    library = host.library(table.id)
    assert library.get(PRESETS, "Mauer")["options"]["places"][0]["ways"][1]["skills"] == ["strength"]
    assert library.get(HAZARDS, "Gruben")["entries"][0]["skills"] == ["athletics"]
    assert "Athletik" in (await table.ask("hazards-show", {"name": "Gruben"}))["notes"][0]


async def test_two_bonuses_for_one_skill_are_refused(table):
    refusal = await table.send(do("start", setup=route(runner("ada", skills={"athletik": 7, "athletics": 2}))))
    assert "gives Athletik two bonuses" in refusal["message"]


async def test_every_box_of_skills_is_told_their_names(table):
    forms = await table.ask("prepare", {})
    boxes = [*forms["rulesets"][0]["runners"], *forms["hazards"]["inputs"], *forms["places"]["route"]["way"].values()]
    assert [box["names"] for box in boxes if box["path"] == ["skills"]] == [NAMES] * 3
    assert {"value": ["insight", "wisdom"], "label": "Motiv erkennen"} in forms["places"]["route"]["skills"]


def test_sheets_books_and_spreadsheets_may_use_the_tables_names(german):
    with in_language(GERMAN):
        reading = Reading()
        reading.skills({"athletics": 3, "Athletik": 1, "Stärke": 2}, "")
        assert reading.fields["skills"] == {"athletics": 3, "strength": 2}
        ways = offer_in("SG 15 Motiv erkennen oder Stärke, um durchzukommen").ways
        assert [each.skills for each in ways] == [["insight", "strength"]]
        hazards, _ = hazard_files.read("pits.csv", "name,dc,paces,skills\nGrube,12,-1,Stärke\n".encode())
        assert list(map(skill_id, hazards["entries"][0]["skills"])) == ["strength"]


@pytest.mark.parametrize(
    ("skills", "asked", "named"),
    [
        ({"athletix": 7, "arcana": 2, "farming lore": 4}, "athletics", ["Ada's skill"]),
        ({"athletik": 7}, "athletics", ["athletik"]),
        ({"climb": 2}, "climb", []),
        ({"climb": 2}, "clmb", ["climb", "nobody has"]),
        (dict.fromkeys("abcdefghijk", 1), "athletics", []),
    ],
)
def test_a_skill_that_looks_like_a_slip_is_pointed_out(host, skills, asked, named):
    chase = route(runner("ada", skills=skills), places=[place("wall", way(skills=[asked]))])
    opening = opening_of(chase, host.library(host.home_table()))
    notes = skill_notes(opening.rules, opening.players({}), opening.pursuers)
    assert all(words in note for words, note in zip(named, notes, strict=True))


async def test_the_forecast_carries_that_note(api):
    forecast = await api.ask("forecast", {"setup": route(runner("ada", skills={"athletix": 7}))})
    assert ["athletix" in note for note in forecast["notes"]] == [True]
