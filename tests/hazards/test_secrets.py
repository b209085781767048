"""What a referee's table holds for the referee alone never becomes a hazard's name or words."""

import json

import pytest

from pursuit.engine.errors import Refusal
from tests.hazards.reading import odds, read, rolltable, workbook
from tests.scripts import do

SECRET = "The reeve is the killer."
ROWS = [["1-2", "Deep mud", SECRET], ["3-4", "A gate", SECRET]]
HEADINGS = [
    *("Details (secret)", "Effect (GM only)", "Spoilers", "DM's notes", "Description [hidden]", "Text - referee"),
    *("What is really going on", "Effect (do not read aloud)", "Wirkung (nur SL)", "Effet (MJ)", "Notas", "🔒 Text"),
]


def markdown(header, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def separated(mark):
    return lambda *rows: "\n".join(mark.join(row) for row in rows)


def said(content, name=""):
    """Each hazard's name and words."""
    return [(entry["name"], entry.get("text", "")) for entry in read(content, name)[0]["entries"]]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize(
    ("name", "written"), [("a.md", markdown), ("a.csv", separated(";")), ("", separated("\t")), ("a.xlsx", workbook)]
)
def test_a_column_that_may_be_secret_is_left_out_and_the_referee_is_told(heading, name, written):
    content = written(["d4", "Hazard", heading], *ROWS)
    assert said(content, name) == [("Deep mud", ""), ("A gate", "")]
    assert any(heading in note and "players will not hear" in note for note in read(content, name)[1])


def test_a_secret_column_is_not_taken_for_the_names_when_it_comes_first_or_stands_alone():
    rows = [[roll, secret, hazard] for roll, hazard, secret in ROWS]
    assert said(markdown(["d4", "Spoilers", "Fen"], *rows)) == [("Deep mud", ""), ("A gate", "")]
    with pytest.raises(Refusal, match="never read out"):
        read(markdown(["d4", "Result (GM only)"], *(row[:2] for row in rows)))


def test_a_secret_column_that_has_run_into_the_others_is_refused():
    with pytest.raises(Refusal, match="not for the players, but the columns have run together"):
        read(separated(" ")(["d4", "Hazard", "Details (secret)"], *ROWS))


@pytest.mark.parametrize(
    "aside",
    [
        *(f"%% {SECRET} %%", f"<!-- {SECRET} -->", f"<details><summary>Why</summary>{SECRET}</details>"),
        *(f"(GM: {SECRET})", f"[DM only: {SECRET}]", f"(Secret: {SECRET} (Truly.))", f">!{SECRET}!<"),
        *(f"(GM only) {SECRET}", f"[Keeper] {SECRET}", f"(nur für den SL) {SECRET}", f"(Note pour le MJ : {SECRET})"),
        *(f"[Note to DM] {SECRET}", f"(DM - {SECRET})", f"(Secret) {SECRET}", f"(GM:) {SECRET}"),
    ],
)
def test_a_remark_for_the_referee_is_cut_from_every_layout(aside):
    rows = [["1", f"Deep mud {aside}"], ["2", "A gate"]]
    for name, content in [
        ("a.md", markdown(["d2", "Hazard"], *rows)),
        ("a.txt", separated(". ")(*rows)),
        ("a.csv", separated(",")(["d2", "Hazard"], *rows)),
        ("a.xlsx", workbook(["d2", "Hazard"], *rows)),
    ]:
        assert said(content, name) == [("Deep mud", ""), ("A gate", "")], name


@pytest.mark.parametrize("hidden", ["<!-- {} -->", "(GM: {})", "%% {} %%", '<span class="secret">{}</span>'])
def test_a_remark_for_the_referee_is_cut_from_a_rolltable(hidden):
    assert said(rolltable(f"Deep mud {hidden.format(SECRET)}", formula="1d1"), "a.json") == [("Deep mud", "")]


@pytest.mark.parametrize(("opens", "closes"), [("<!--", "-->"), ("<!--\n", "\n-->"), ("%%\n", "\n%%")])
def test_rows_inside_a_comment_are_not_hazards_and_do_not_end_the_table(opens, closes):
    table = f"| Hazard |\n|---|\n| Deep mud |\n{opens}| The reeve |\n| His knife |{closes}\n| A gate |"
    assert odds(table) == odds(f"- Deep mud\n{opens}- The reeve{closes}\n- A gate") == [("Deep mud", 1), ("A gate", 1)]
    with pytest.raises(Refusal, match="is never closed"):
        read(table.replace(f"{closes}\n| A gate", "\n| A gate"))


def test_a_column_that_is_plainly_for_players_is_still_read_out():
    for heading in ("Details", "Effect", "Read aloud", "Beschreibung"):
        assert said(markdown(["d2", "Hazard", heading], ["1-2", "Mud", "It sucks at you."])) == [
            ("Mud", "It sucks at you.")
        ]


async def test_players_hear_the_words_in_the_preview_and_no_others(api):
    table = markdown(
        ["d4", "Hazard", "Effect", "Details (secret)"], ["1-4", "Deep mud %% the reeve dug it %%", "It grips.", SECRET]
    )
    offered = (await api.ask("hazards-read", {"text": table}))["buttons"][-1]["body"]
    assert [(each["name"], each["text"]) for each in offered["entries"]] == [("Deep mud", "It grips.")]
    assert "Added fen" in (await api.ask("hazards-save", offered | {"name": "fen"}))["message"]
    overlay = await api.join(api.overlay)
    await api.start(hazards="fen")
    await api.send(do("sprint", "ada", 12))
    await overlay.drain()
    heard = json.dumps(overlay.transcript)
    assert ("Deep mud" in heard, "It grips." in heard, "reeve" in heard) == (True, True, False)


@pytest.mark.parametrize(
    "html",
    [
        f'<p>Deep mud<section class="secret">Why?</p>{SECRET}</section>',
        f"<b>Deep mud<details>Why?</b>{SECRET}</details>",
        f'Deep mud<section class="secret"/>{SECRET}',
    ],
)
def test_a_secret_in_misnested_html_ends_where_a_browser_ends_it(html):
    assert said(rolltable(html, formula="1")) == [("Deep mud", "")]


@pytest.mark.parametrize(
    "text",
    [
        "1. Deep mud\nGM: {}\n2. A gate",
        "1. Deep mud (GM: it is so.\n{})\n2. A gate",
        "1. Deep mud\n   - **DM only:** {}\n2. A gate",
        "1. Deep mud ||{}||\n2. A gate",
        "1. Deep mud\n> [!secret]\n> {}\n2. A gate",
        "1. Deep mud\n\nGM notes\n{}\n\n2. A gate",
        "1. Deep mud <details><details>Why?</details>{}</details>\n2. A gate",
        "- Deep mud\n- A gate\n## Behind the screen\n- {}",
        "Quoi | Secret\nDeep mud | {0}\nA gate | {0}",
        "|d2|Hazard|Details|\n|-|-|-|\n| | |(GM only)|\n|1|Deep mud|{0}|\n|2|A gate|{0}|",
        "||Players|GM|\n|-|-|-|\n|d2|Hazard|Details|\n|1|Deep mud|{0}|\n|2|A gate|{0}|",
        '<table><tr><td>1<td>Deep mud<td class="secret">{0}</td><tr><td>2<td>A gate<p hidden>{0}</p></table>',
        "<table><tr><th>d2<th>Area<th>Hazard<th>Notes<tr><td>1<td rowspan=2>Fen<td>Deep mud<td>{0}"
        "<tr><td>2<td>A gate<td>{0}</table>",
    ],
)
def test_a_secret_is_left_out_wherever_the_layout_puts_it_and_the_referee_is_told(text):
    text = text.format(SECRET)
    assert [(name.rstrip("."), words) for name, words in said(text)] == [("Deep mud", ""), ("A gate", "")]
    assert any(note.startswith("Left out") for note in read(text)[1])


@pytest.mark.parametrize(
    "aside",
    [
        *("For the DM: {}.", "For the Dungeon Master's eyes only: {}.", "Note to the referee: {}.", "GM tip: {}."),
        *("Note pour le maître du jeu : {}.", "Hinweis für den Spielleiter: {}.", "Nota para el DJ: {}."),
        *("(GM only) {}.", "[DM]: {}.", "{} (GM only).", "{}. (DM only)", "Keeper: {}.", "What the GM knows: {}."),
        *("GM – {}.", "Secret note: {}.", "DM note #2: {}.", "DM/GM: {}.", "Note to DM: {}."),
    ],
)
def test_any_short_label_that_names_the_referee_marks_a_secret(aside):
    text = f"1. Rat. It bites. {aside.format('It is a wererat')}\n2. A gate"
    assert said(text) == [("Rat", "It bites."), ("A gate", "")]
    assert "Left out a remark for the referee in these rows: 1." in read(text)[1]


@pytest.mark.parametrize(
    "words",
    [
        *("Angry judge: he shouts.", "The lighthouse keeper: he waves.", "Secret door: it sticks."),
        *("Athletics or Acrobatics (DM's choice). Hurry.", "A gate (the warden sleeps). Hurry.", "Note: it is wet."),
        "Warden - he bars the door.",
    ],
)
def test_people_who_are_met_and_the_referees_rulings_are_no_secrets(words):
    assert said(f"1. Lane. {words}\n2. A gate")[0] == ("Lane", words)
