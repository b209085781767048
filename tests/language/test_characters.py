import pytest

from pursuit.characters.roster import Characters
from pursuit.language import Language, in_language
from tests.language.pseudo import CODE, accented

pytestmark = pytest.mark.usefixtures("pseudo_language")


def test_a_sample_runner_is_the_same_person_under_a_translated_name(host):
    table = host.table(key := host.make_table("Friday").referee)
    hurt = Characters(table).samples()[0] | {"hp": 1, "max_hp": 9}
    setup = {"ruleset": "paces", "runners": [hurt], "pursuers": [{"id": "ogre", "name": "Ogre"}]}
    table.submit(key, {"id": "1", "action": "start", "setup": setup})
    with in_language(Language(CODE)):
        abroad = Characters(table).parties()[0]["runners"][0]
    assert (abroad["id"], abroad["name"], abroad["hp"]) == (hurt["id"], accented(hurt["name"]), 1)
