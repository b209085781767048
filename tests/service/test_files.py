import io
import json
import re
import runpy
import zipfile
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from pursuit import __version__
from pursuit.engine.errors import Code
from pursuit.protocol.settings import SettingsSchema
from pursuit.web.wire import STATUS
from tests.rules.test_cases import CASES
from tests.service.api import published

ROOT = Path(__file__).parents[2]
OPENAPI = json.loads((ROOT / "schemas" / "openapi.json").read_text())


async def test_the_manifest_leads_to_a_zip_with_everything_that_it_names(api):
    manifest = await (await api.client.get("/foundry/module.json")).json()
    assert manifest["download"] == str(api.client.make_url("/foundry/module.zip"))
    assert manifest["version"] == __version__
    archive = zipfile.ZipFile(io.BytesIO(await (await api.client.get("/foundry/module.zip")).read()))
    named = [*manifest["esmodules"], *(style["src"] for style in manifest["styles"]), manifest["languages"][0]["path"]]
    assert {"module.json", *named} <= set(archive.namelist())
    assert json.loads(archive.read("module.json")) == manifest
    assert manifest["manifest"] == str(api.client.make_url("/foundry/module.json"))


async def test_any_origin_may_ask(api):
    preflight = await api.client.options(f"{api.path}/commands", headers={"Origin": "https://game.example"})
    assert preflight.headers["Access-Control-Allow-Origin"] == "*"
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [("GET", "/nowhere", "not_found"), ("PUT", "/healthz", "wrong_method"), ("GET", "/api/v1/pair", "invalid")],
)
async def test_a_wrong_address_is_a_refusal_like_any_other(api, method, path, code):
    assert (await (await api.client.request(method, path)).json())["error"]["code"] == code


def test_the_published_schemas_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "schemas")
    for name, text in runpy.run_path(ROOT / "schemas" / "generate.py")["documents"]().items():
        assert (ROOT / name).read_text() == text, "Run: python schemas/generate.py"


async def test_the_openapi_is_valid_and_lists_every_rest_route(api):
    validate(OPENAPI)
    served = {route.resource.canonical for route in api.client.app.router.routes()}
    rest = {path for path in served if path.startswith("/api/") and not path.endswith(("/ws", "/pair"))}
    assert rest <= set(OPENAPI["paths"]) <= served


def test_the_script_schema_takes_good_scripts_and_not_bad_ones():
    for case in CASES:
        published("Script").validate(case["script"])
    script = CASES[0]["script"]
    assert not published("Script").is_valid(script | {"steps": [{"action": "run"}]})
    assert not published("Script").is_valid({"setup": script["setup"] | {"options": {"gap": 9}}})


def test_every_error_code_is_documented():
    manual = (ROOT / "docs" / "protocol.md").read_text()
    for code in Code:
        assert f"| `{code}` | {STATUS[code]} |" in manual


def test_every_setting_is_documented():
    manual = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    (row,) = (line for line in manual.splitlines() if line.startswith("| `POST settings` |"))
    assert set(re.findall(r"`(\w+)`", row)) == set(SettingsSchema().fields)
