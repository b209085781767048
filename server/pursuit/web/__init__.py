"""The aiohttp service: routes, sockets and pages."""
