import signal
from collections import defaultdict
from contextlib import closing

import pytest
from hypothesis import settings

from pursuit.rules.dice import Dice
from pursuit.tables.database import open_folder
from pursuit.tables.host import Host
from pursuit.web.app import make_app
from tests.service.api import Api

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the programs that tests start and interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def host(tmp_path):
    with closing(open_folder(tmp_path / "data")) as db:
        yield Host(db, rate_limit=0)


@pytest.fixture
async def api(aiohttp_client, host):
    async with Api(await aiohttp_client(make_app(host)), host.key) as opened:
        yield opened


@pytest.fixture
def rigged(monkeypatch):
    """Faces, by die name, that the service will roll next. Players cannot bring dice, so their tests need this."""
    faces = defaultdict(list)
    fair = Dice._face

    def face(self, name, sides):
        if faces[name] and name not in self.given:
            self.used.setdefault(name, []).append(faces[name].pop(0))
            return self.used[name][-1]
        return fair(self, name, sides)

    monkeypatch.setattr(Dice, "_face", face)
    return faces
