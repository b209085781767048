"""What the handlers find on the aiohttp application."""

import asyncio

from aiohttp import web

from pursuit.service.service import Service

SERVICE = web.AppKey("service", Service)
BUSY = web.AppKey("busy", set[web.RequestHandler])
"""The connections whose request is being handled, and the websockets that have sent their first message."""
SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])
"""Every open websocket."""
UNAUTHENTICATED = web.AppKey("unauthenticated", dict[web.WebSocketResponse, asyncio.Transport])
"""The websockets that have yet to show a key, oldest first."""
