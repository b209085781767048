"""The pages, and the Foundry module."""

import io
import json
import zipfile
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from pursuit.web.wire import respond

_PACKAGE = Path(__file__).parents[1]
PAGES = _PACKAGE / "web" / "pages"
# A wheel carries the module inside the package; a checkout keeps it at the top.
MODULE = next(home / "foundry-module" for home in (_PACKAGE, _PACKAGE.parents[1]) if (home / "foundry-module").is_dir())

_POLICY = "default-src 'self'; img-src * data:; base-uri 'none'; form-action 'none'"


def routes() -> list[web.AbstractRouteDef]:
    return [
        web.get("/", _page("welcome.html")),
        web.get("/overlay/{table}", _page("overlay.html")),
        web.get("/foundry/module.json", manifest),
        web.get("/foundry/module.zip", archive),
        web.static("/foundry", MODULE),
        web.static("/pages", PAGES),
    ]


def _page(name: str) -> Handler:
    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGES / name, headers={"Content-Security-Policy": _POLICY})

    return serve


async def manifest(request: web.Request) -> web.Response:
    """Get the module's manifest, for Foundry's "Install Module"."""
    folder = f"{request.scheme}://{request.host}/foundry"
    links = {"manifest": f"{folder}/module.json", "download": f"{folder}/module.zip"}
    return respond(json.loads((MODULE / "module.json").read_bytes()) | links)


async def archive(_: web.Request) -> web.Response:
    """Get the module as a zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for file in sorted(MODULE.rglob("*.*")):
            zipped.write(file, file.relative_to(MODULE))
    return web.Response(body=buffer.getvalue(), content_type="application/zip")
