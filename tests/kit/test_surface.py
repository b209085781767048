"""The kit that strangers get is the kit that the built-ins use."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import pursuit

SOURCE = Path(pursuit.__file__).parent
PAGES = {
    "pursuit.kit" + ("" if page.stem == "kit" else f".{page.stem}"): page
    for page in (Path(__file__).parents[2] / "docs" / "kit").glob("*.md")
    if page.stem != "README"
}


def names_taken(file):
    """Each module of the kit that a file imports from, with the name that it takes."""
    nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
    modules = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if (whole := f"{node.module}.{alias.name}") in PAGES:
                    modules[alias.asname or alias.name] = whole
                elif node.module.startswith("pursuit.kit"):
                    yield node.module, alias.name
    for node in nodes:
        if isinstance(node, ast.Attribute) and (module := modules.get(getattr(node.value, "id", None))):
            yield module, node.attr


def test_the_built_ins_take_only_public_names():
    files = [*SOURCE.glob("rulesets/**/*.py"), *SOURCE.glob("sheets/games/**/*.py")]
    taken = {pair for file in files for pair in names_taken(file)}
    assert {module for module, _ in taken} == PAGES.keys()
    assert len(PAGES) <= 10
    assert not [(module, name) for module, name in taken if name not in import_module(module).__all__]


@pytest.mark.parametrize("module", sorted(PAGES))
def test_each_public_module_has_a_page_that_lists_exactly_its_names(module):
    first_cells = re.findall(r"^\| (`.*?) \|", PAGES[module].read_text("utf-8"), re.MULTILINE)
    listed = {name for cell in first_cells for name in re.findall(r"`(\w+)[`(]", cell)}
    assert listed == set(import_module(module).__all__)
