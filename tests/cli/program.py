"""The real program, in this process or in its own."""

import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from click.testing import CliRunner

from pursuit.cli import main

PURSUIT = [sys.executable, "-m", "pursuit"]
HOLD = {"run:ada": [12], "save:ada": [20]}


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@asynccontextmanager
async def served(data, *flags, program=PURSUIT):
    arguments = ["serve", "--port", "0", "--data", data, "--no-browser", "--rate-limit", "0", *flags]
    process = await asyncio.create_subprocess_exec(
        *program, *arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"makes another"), 30)).decode()
        keys = dict(re.findall(r"(.+?)  +(\S+)", command("keys", "--data", data).stdout))
        url = re.search(r"Address +(\S+)", said)[1]
        yield SimpleNamespace(
            process=process, said=said, url=url, keys=keys, login=(url, keys["Table"], keys["Referee key"])
        )
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
