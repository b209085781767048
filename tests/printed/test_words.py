"""What one obstacle's sentences become: ways, damage, words to read out, or notes."""

import pytest

from tests.printed.reading import briefly, chase_of, obstacles_of, outline


def gate(words):
    (obstacle,) = obstacles_of(f"Gate (1st)\n{words}")
    return obstacle


WAYS = {
    "DC 14 Athletics or DC 14 Acrobatics to get over": ["14 athletics/acrobatics Get over"],
    "DC 14 Athletics to climb, DC 14 Acrobatics to vault": ["14 athletics Climb", "14 acrobatics Vault"],
    "DC 20 Survival or DC 17 Orchard Lore to track": ["20 survival Track", "17 orchard lore Track"],
    "DC 13 Athletics, DC 15 Will to insist": ["13 athletics Athletics", "15 will Insist"],
    "Athletics DC 14 to climb, Stealth DC 16 to creep": ["14 athletics Climb", "16 stealth Creep"],
    "Athletics (DC 14) or Acrobatics (DC 14) to vault": ["14 athletics/acrobatics Vault"],
    "Climb it: DC 14 Athletics; pick it: DC 16 Thievery": ["14 athletics Climb it", "16 thievery Pick it"],
    "Find a path!: DC 20 Survival DC 24 Nature": ["20 survival Find a path!", "24 nature Find a path!"],
    "The Porter\nChase Points 2; Overcome DC 14\nWill to wait": ["14 will Wait"],
    "DC 14 Athletics to climb; DC 16 Stealth to creep": ["14 athletics Climb", "16 stealth Creep"],
    "DC 14 Athletics to climb; iron gate (5th) DC 20 Thievery": ["14 athletics Climb"],
    "DC 14 Athletics to climb; DC 19 Athletics in the rain": ["14 athletics Climb"],
    "DC 14 Athletics to climb (DC 10 with a rope)": ["14 athletics Climb"],
    "DC 14 Athletics to climb (GM: it is not locked)": ["14 athletics Climb"],
    "DC 14 Athletics to climb or Thievery to pick it": ["14 athletics Climb", "14 thievery Pick it"],
    "DC 14 Reflex to avoid 2d6 damage": ["14 reflex Reflex"],
    "a Strike against AC 18 to break it": ["18 attack Break it"],
    "DC 12 Lore (Engineering) or Sailing or Fishing Lore": [
        "12 engineering lore/sailing lore/fishing lore Engineering Lore / Sailing Lore / Fishing Lore"
    ],
    "DC 12 Dexterity saving throw to duck": ["12 dexterity save Duck"],
    "DD 16 Athlétisme ou Acrobaties pour sauter": ["16 athletics/acrobatics Sauter"],
    "[[/act climb dc=15]] to scale it": ["15 athletics Scale it"],
    "[[/act sneak dc=15 statistic=sailing-lore]]{Stow away}": ["15 sailing lore Stow away"],
    "@Check[stealth|dc:18|adjustment:-2] to creep": ["16 stealth Creep"],
    "DC 15 Will to wait, DC 17 spell attack roll to blast it": ["15 will Wait", "17 attack Blast it"],
    "- DC 15 Will to wait\n- Stealth, same DC": ["15 will Wait", "15 stealth Stealth"],
    "- DC 15 Will to\n  wait\n- DC 12 Reflex or\nStealth": ["15 will Wait", "12 reflex/stealth Reflex / Stealth"],
    "DC 17 Fortune-\nTelling Lore to guess": ["17 fortune-telling lore Guess"],
    "DC 15 Will to wait\n~~DC 25 Athletics to lift it~~\n<s>DC 9 Reflex</s>": ["15 will Wait"],
    "Spot the trap: DC 15 Perception": ["15 perception Spot the trap"],
    "A PC who succeeds at a DC 20 Medicine check learns of the poison.": ["20 medicine Medicine"],
    "CD 18 Sigilo para pasar": ["18 stealth Pasar"],
    "DC 15 Will to wait\nDC 15 Reflex save or take 2d6 damage.": ["15 will Wait"],
    "DC 15 Will to wait\nAnyone who makes a DC 20 Perception check sees the key.": ["15 will Wait"],
    "DC 15 Will to wait\nNature has taken the hinges. AC 18, HP 30.": ["15 will Wait"],
}


@pytest.mark.parametrize("words", WAYS)
def test_checks_become_ways(words):
    assert list(map(briefly, gate(words)["ways"])) == WAYS[words]


DAMAGE = {
    "Anyone who fails takes 1d6 damage.": "1d6",
    "The runner takes 2d4 + 1 fire damage on a failure, or 4d4 on a critical failure.": "2d4+1",
    "On a failure or critical failure, the runner takes 3 damage.": 3,
    "Failure The spikes are sharp. They deal 1d8 damage. Critical Failure They deal 2d8 damage.": "1d8",
    "Anyone who critically fails takes 1d6 damage.": None,
    "A failure costs time, and a critical failure deals 1d6 damage.": None,
    "Critical Failure As failure, and 2d6 damage.": None,
    "Failure You slip. Critical Failure You fall. It deals 2d6 damage.": None,
    "Anyone who fails by 10 or more takes 1d6 damage.": None,
    "If the party fails to open it by round 3, all take 2d6 damage.": None,
    "Everyone here takes 1d6 damage each round.": None,
    "On a failure, the cart takes 10 damage.": None,
    "Failure The party’s wagon suffers 2d6 damage.": None,
    "A failure deals 1d6 damage to their boat.": None,
    "A failure deals 1d6 damage to the PC.": "1d6",
    "On a failure, the cart takes 10 damage and the PC takes 1d4 damage.": "1d4",
    "A creature that fails takes 1d6 damage.": "1d6",
    "Anyone who fails takes 999d6 damage.": None,
}


@pytest.mark.parametrize("words", DAMAGE)
def test_only_the_damage_of_any_failure_is_dealt(words):
    obstacle = gate(f"DC 15 Athletics to climb, DC 12 Will to wait\n{words}")
    assert [way.get("failure", {}).get("damage") for way in obstacle["ways"]] == [DAMAGE[words]] * 2
    assert (obstacle["notes"], obstacle.get("text")) == (words, None)


@pytest.mark.parametrize(
    "words",
    [
        "DC 15 Athletics to climb (1d6 damage on a failure), DC 12 Will to wait",
        "- DC 15 Athletics to climb. A failure deals 1d6 damage.\n- DC 12 Will to wait",
        "DC 15 Athletics to climb, DC 12 Will to wait\nFailing at Athletics deals 1d6 damage.",
    ],
)
def test_damage_that_is_said_of_one_way_is_that_ways_alone(words):
    assert list(map(briefly, gate(words)["ways"])) == ["15 athletics Climb [1d6]", "12 will Wait"]


@pytest.mark.parametrize(
    "secret",
    [
        "GM: the porter did it.",
        "GM note: he lies.\nThe porter did it.",
        "(Secret: the porter did it.)",
        "%%The porter did it.%%",
        '<section class="secret"><p>The porter did it.</p></section>',
        "Special He is nervous.\nThe porter did it.",
        "If they ask, he runs. The porter did it.",
        "The PCs may learn that the porter did it.",
        "#### Development\n\nHe runs.\n\nThe porter did it.",
        "- The porter did it",
        "the porter did it",
        "Secret - the porter did it",
        "Hidden: the porter did it.",
        "Twist: the porter did it.",
        "Tactics The porter did it.",
        "Creatures Vex and the porter did it.",
        "Morale The porter did it.",
        "**Clue** Vex and the porter did it.",
        "Hazard A pit (DC 20 Perception) shows that the porter did it.",
        '<div class="gm-only"><p>The porter did it.</p></div>',
        '<aside class="box gm-note">The porter did it.</aside>',
    ],
)
def test_what_is_for_the_referee_is_never_read_out(secret):
    obstacle = gate(f"It is shut.\n- DC 15 Athletics to climb\n{secret}")
    assert (obstacle["text"], obstacle["ways"][0]["name"]) == ("It is shut.", "Climb")
    assert "porter did it" in obstacle["notes"]


@pytest.mark.parametrize("remark", ["the porter is the duke", "secret - he lies", "gm: he lies", "twist: he lies"])
@pytest.mark.parametrize("way", ["DC 15 Will to wait", "- DC 15 Will to wait until the porter has gone to bed"])
def test_a_remark_under_a_way_is_not_the_rest_of_its_button(way, remark):
    assert gate(f"{way}\n{remark}") == gate(way) | {"notes": remark}


@pytest.mark.parametrize("label", ["Read aloud:", "Description -", "**Boxed text**"])
def test_a_label_may_say_that_words_are_read_out(label):
    assert gate(f"DC 15 Will to wait\nTrap: a net falls.\n{label} It is shut.")["text"] == "It is shut."


@pytest.mark.parametrize("way", ["- Stealth or Thievery, DC 16", "- DC 13 Reflex", "DC 13 Reflex to duck"])
@pytest.mark.parametrize("points", ["Chase Points: 3", "3 cp", "cp 3"])
def test_points_may_have_a_line_of_their_own(way, points):
    assert gate(f"{way}\n{points}\nGM: he lies.") == gate(way) | {"points": 3, "notes": "GM: he lies."}


@pytest.mark.parametrize("points", ["Chase Points: 2-3", "2–3 Chase Points", "Chase Points 2 (3 with six PCs)"])
def test_points_that_vary_are_the_first_number(points):
    assert gate(f"{points}; Overcome DC 15 Will") == gate("DC 15 Will") | {"points": 2, "notes": points}


def test_a_price_is_not_points():
    assert "points" not in gate("DC 15 Diplomacy to tip him (3 cp)")


def test_a_chase_that_is_all_secret_gives_its_numbers_and_none_of_its_words():
    html = '<section class="secret"><h2>Gate</h2><p>Chase Points 2</p><p>DC 15 Will to unmask him</p></section>'
    assert outline(html) == [["Gate", 2, "15 will Will"]]


TOLD = {
    "DC 14 Athletics to climb, Thievery to pick it": "“Pick it” has no DC in print, so it has been given 14",
    "DC 14 Piloting to fly over": "names a skill that sheets may not have: Piloting.",
    "DC 14 to squeeze through": "names no skill",
    "AC 18 attack roll to break it": "is an attack on AC 18",
    "DC 14 Athletics to climb; DC 19 Athletics in the rain": "a check that is not one of its ways",
    "- DC 15 Will\n- DC 14/16 Acrobatics (dry/wet)": "Its notes hold a check",
    "Chase Points 4 (5 with six PCs); Overcome DC 15 Will": "Its points vary. It has been given 4",
    "It is shut.": "No check is printed",
    "They can climb it with a DC 14 Athletics check.": "no open list of checks",
    "DC 11 Will to wait\n" * 7: "It has 7 ways.",
    "DC 11 Will to wait\n" + "It is very tall. " * 70: "At most 1,000 characters are read out",
    "DC 11 Will to wait\nChapter Two\nDC 12 Reflex to duck": "may be part of that obstacle",
}


@pytest.mark.parametrize("words", TOLD, ids=TOLD.values())
def test_every_guess_is_told(words):
    (note,) = chase_of(f"Gate (1st)\n{words}")["notes"]
    assert TOLD[words] in note
