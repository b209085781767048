"""What is pasted may be in the table's language."""

import pytest

from pursuit.language import Language, catalogues, in_language, tr_as
from pursuit.language.catalogues import forms
from pursuit.library.hazard_files.effects import stated
from tests.language import pseudo
from tests.printed.reading import obstacles_of


@pytest.mark.parametrize(
    ("code", "row", "skills"),
    [
        ("de", "Nasse Steine. Athletik SG 13, sonst 1W4 Schaden.", ["athletics"]),
        ("de", "Eine Kluft (SG 12 Akrobatik). Deine Wahrnehmung hilft nicht.", ["acrobatics"]),
        ("fr", "Un mur. Test d'athlétisme DD 13.", ["athletics"]),
        ("fr", "La force du courant est terrible. DD 13.", None),
        ("fr", "Test de Force (Athlétisme) DD 13.", ["athletics"]),
        ("de", "Geschicklichkeitswurf (Akrobatik) gegen SG 10.", ["acrobatics"]),
        ("de", "Rettungswurf auf Geschicklichkeit SG 12.", ["dexterity save"]),
        ("es", "Un foso: CD 14 de atletismo.", ["athletics"]),
        ("en", "Nasse Steine. Athletik SG 13.", None),
    ],
)
def test_a_pasted_hazard_may_name_its_skill_in_the_tables_language(code, row, skills):
    with in_language(Language(code)):
        assert stated(row).get("skills") == skills


@pytest.mark.parametrize("code", catalogues.CODES)
def test_the_example_of_a_printed_chase_is_read(code):
    (example,) = (each for each in pseudo.catalog() if "Toll Gate\nChase Points" in forms(each.id)[0])
    with in_language(Language(code)):
        (obstacle,) = obstacles_of(tr_as(example.context, example.id))
    assert (obstacle["points"], [way["skills"] for way in obstacle["ways"]]) == (3, [["athletics"], ["thievery"]])


def test_a_title_in_capitals_keeps_its_small_words_small():
    (obstacle,) = obstacles_of("LA ESCALERA DE LAS CABRAS\nPuntos de persecución 3\nCD 18 Atletismo para trepar")
    assert obstacle["name"] == "La Escalera de las Cabras"
