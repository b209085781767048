import pytest

from pursuit.web.app import make_app
from tests.service.api import Api


@pytest.fixture
async def api(aiohttp_client, host):
    async with Api(await aiohttp_client(make_app(host)), host.key) as opened:
        yield opened
