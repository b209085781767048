"""Our catalogues are whole, and another package can make and bring its own."""

import ast
import re
from collections import defaultdict
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from click.testing import CliRunner

import pursuit
from pursuit import registry
from pursuit.cli import main
from pursuit.language import Language, catalogues, in_language, tr, tr_n
from pursuit.language.catalogues import forms, placeholders
from tests.language import pseudo

SOURCE = Path(pursuit.__file__).parent
RULESET = """
from dataclasses import replace
from pathlib import Path
from pursuit import kit
from pursuit.rulesets.rolloff.spec import SPEC as ROLLOFF

SPEC = replace(ROLLOFF, title=kit.tr_later("Stairs"), locales=Path(__file__).with_name("locales"))
kit.tr("Undo"), kit.tr_n("{n} flight", "{n} flights", 2), kit.labelled("Flights")
"""


def catalogue(*arguments):
    return CliRunner().invoke(main, ["catalogue", *map(str, arguments)])


def test_every_catalogue_is_complete_and_up_to_date():
    checked = catalogue("--check")
    assert checked.exit_code == 0, checked.output
    assert set(catalogues.CODES) >= {"en", "de", "fr", "es"}


def calls():
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and (getattr(node.func, "id", None) or getattr(node.func, "attr", None))
            if name in ("tr", "tr_n", "tr_as"):
                yield f"{file.relative_to(SOURCE)}:{node.lineno}", name, node


def test_each_sentence_is_written_whole_and_given_its_values():
    faults, kinds = [], defaultdict(set)
    for where, name, call in calls():
        texts = {"tr": call.args[:1], "tr_n": call.args[:2], "tr_as": call.args[1:]}[name]
        given = {f"{{{each.arg}}}" for each in call.keywords} | ({"{n}"} if name == "tr_n" else set())
        for text in [
            side for each in texts for side in ((each.body, each.orelse) if isinstance(each, ast.IfExp) else [each])
        ]:
            if isinstance(text, ast.JoinedStr | ast.BinOp):
                faults.append(f"{where} is glued")
            elif isinstance(text, ast.Constant) and "{None}" not in given:
                faults += [
                    f"{where} lacks {each}" for each in placeholders(re.sub(r":[^{}]*}", "}", text.value)) - given
                ]
                if name != "tr_as" and text is call.args[0]:
                    kinds[text.value].add(name)
    # gettext files a plural under its singular, where it would hide the plain message.
    faults += [f"{text!r} is both a plural and not" for text, names in kinds.items() if len(names) > 1]
    assert len(kinds) > 500
    assert not faults


def test_every_placeholder_has_a_plain_name():
    used = {each for message in pseudo.catalog() for text in forms(message.id) for each in placeholders(text)}
    assert {each for each in used if not re.fullmatch(r"\{[a-zA-Z_]+(:,|:\+g)?}", each)} == set()


@pytest.fixture
def package(tmp_path):
    (tmp_path / "stairs_de.py").write_text(RULESET)
    assert "de: 0 of 4 translated" in catalogue(tmp_path, "--add", "de").output
    return tmp_path


def translate(file, **words):
    text = file.read_text("utf-8")
    for english, german in words.items():
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{german}"')
    file.write_text(text, "utf-8")


def test_a_ruleset_brings_its_own_words_and_cannot_change_ours(package, monkeypatch):
    translate(package / "locales" / "de.po", Stairs="Treppen", Undo="Nein")
    monkeypatch.syspath_prepend(package)
    monkeypatch.setattr(catalogues, "_folders", [catalogues.FOLDER])
    monkeypatch.setattr(registry, "entry_points", lambda group: [EntryPoint("stairs", "stairs_de:SPEC", group)])
    with in_language(Language("de")):
        ours = tr("Undo")
        (spec,) = registry.rulesets().values()
        words = tr(spec.title), tr("Undo"), tr_n("{n} flight", "{n} flights", 2)
    catalogues.catalogue.cache_clear()
    assert words == ("Treppen", ours, "2 flights")


def test_updating_keeps_translations_and_the_check_names_what_is_wrong(package):
    file = package / "locales" / "de.po"
    translate(file, Stairs="Treppen", Flights="{n} Läufe")
    (package / "more.py").write_text('tr("Climb")')
    before, checked = file.read_bytes(), catalogue(package, "--check")
    assert (checked.exit_code, file.read_bytes()) == (1, before)
    for line in ("de.po is out of date", "'Flights': the placeholders must be", "'Climb': not translated"):
        assert line in checked.output
    assert "de: 1 of 5 translated" in catalogue(package).output
    assert 'msgstr "Treppen"' in file.read_text("utf-8")


def test_a_bad_code_or_a_broken_file_is_named_and_left_alone(package):
    assert "german is not a language's code" in catalogue(package, "--add", "german").output
    (file := package / "locales" / "de.po").write_text("msgid oops\nnonsense")
    assert "de.po cannot be read" in catalogue(package).output
    assert file.read_text() == "msgid oops\nnonsense"
