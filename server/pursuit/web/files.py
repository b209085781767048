"""The pages, and the Foundry module."""

import json
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from pursuit import module
from pursuit.web.service import SERVICE
from pursuit.web.wire import respond

PAGES = Path(__file__).with_name("pages")


def routes() -> list[web.AbstractRouteDef]:
    return [
        web.get("/", _page("welcome.html")),
        *(web.get(f"/{name}/{{table}}", _page(f"{name}.html")) for name in ("console", "play", "overlay")),
        web.get("/portraits/{name}.png", portrait),
        web.get("/foundry/module.json", manifest),
        web.get("/foundry/module.zip", archive),
        web.static("/foundry", module.FOLDER),
        web.static("/pages", PAGES),
    ]


def _page(name: str) -> Handler:
    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGES / name)

    return serve


async def portrait(request: web.Request) -> web.Response:
    return web.Response(
        body=request.app[SERVICE].host.portraits.find(request.match_info["name"]), content_type="image/png"
    )


async def manifest(request: web.Request) -> web.Response:
    """Get the module's manifest, for Foundry's "Install Module"."""
    folder = (request.app[SERVICE].address.public or f"{request.scheme}://{request.host}") + "/foundry"
    links = {"manifest": f"{folder}/module.json", "download": f"{folder}/module.zip"}
    return respond(json.loads((module.FOLDER / "module.json").read_bytes()) | links)


async def archive(_: web.Request) -> web.Response:
    """Get the module as a zip."""
    return web.Response(body=module.zipped(), content_type="application/zip")
