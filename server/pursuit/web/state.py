"""What the handlers find on the aiohttp application."""

import asyncio

from aiohttp import web

from pursuit.service.service import Service
from pursuit.web.connections import Connections

SERVICE = web.AppKey("service", Service)
CONNECTIONS = web.AppKey("connections", Connections)
SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])
"""Every open websocket."""
UNAUTHENTICATED = web.AppKey("unauthenticated", dict[web.WebSocketResponse, asyncio.Transport])
"""The websockets that have yet to show a key, oldest first."""
