"""Where a command's time goes in the race. Run on an idle machine: python -m tests.benchmarks.breakdown

The service is run with a stopwatch round each stage. A profiler would time every call, and so overstate the Python.
"""

import pkgutil
import sys
from collections import Counter
from time import perf_counter

from pursuit.cli import main
from tests.benchmarks.race import race

COMMAND = "pursuit.tables.table:load_command"
STAGES = {
    "Validating": [COMMAND],
    "Rules, and the story's words": ["pursuit.tables.table:play"],
    "Storing": [
        "pursuit.storage.journal:Journal.prepare",
        "pursuit.storage.journal:Journal.sent",
        "pursuit.storage.database:Database.insert",
    ],
    "Building the cards and the desk": ["pursuit.views.snapshot:Snapshot.answer"],
    "Encoding": ["pursuit.service.updates:encode", "pursuit.service.messages:encode"],
    "Writing to the sockets": [
        "pursuit.service.peers:Peer.send",
        "asyncio.selector_events:_SelectorSocketTransport.write",
    ],
}
SKIPPED, MEASURED = 2203, 1000
"""Commands. The race plays 2,000 and starts 202 chases before its 200 tables play at once."""
spent, arrivals = Counter(), []


def time_it(target):
    owner, name = target.rsplit(".", 1) if "." in target.partition(":")[2] else target.split(":")
    work = pkgutil.resolve_name(target)

    def timed(*arguments, **named):
        began = perf_counter()
        if target == COMMAND:
            count_command(began)
        result = work(*arguments, **named)
        spent[target] += perf_counter() - began
        return result

    setattr(pkgutil.resolve_name(owner), name, timed)


def count_command(now):
    """The service is never idle in the race, so all the time between two commands is spent on them."""
    arrivals.append(now)
    if len(arrivals) == SKIPPED:
        spent.clear()
    if len(arrivals) == SKIPPED + MEASURED:
        stages = {stage: sum(spent[target] for target in targets) for stage, targets in STAGES.items()}
        for stage, seconds in (stages | {"The rest": now - arrivals[SKIPPED - 1] - sum(stages.values())}).items():
            print(f"{stage:<34}{seconds / MEASURED * 1e6:6.0f} µs", file=sys.stderr)


class Timed(race.Pursuit):
    @staticmethod
    def server(port, folder):
        return [sys.executable, "-m", __spec__.name, *race.Pursuit.server(port, folder)[1:]]


if __name__ == "__main__":
    if sys.argv[1:]:
        for each in [target for targets in STAGES.values() for target in targets]:
            time_it(each)
        main()
    else:
        print(f"{race.run(Timed)['commands/s']:.0f} commands a second, with the stopwatches")
