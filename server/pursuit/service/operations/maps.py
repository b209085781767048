"""The referee's map of a route."""

from pursuit.protocol import Json
from pursuit.protocol.maps import MapRequestSchema, RouteMap
from pursuit.registry import RULESETS
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.tables.keys import Key
from pursuit.tables.table import Table
from pursuit.views.narration import presenter_of
from pursuit.views.route_map import route_map, sketch_map


@operation("POST map", MapRequestSchema)
async def draw_map(service: Service, key: Key, body: Json) -> RouteMap:
    """Lay out a setup's route, finished or not, and warn of its faults. With no setup, map the running chase."""
    if setup := body.get("setup"):
        spec, options = RULESETS[setup["ruleset"]], setup.get("options", {})
        route, pursuers = options.get("places", ()), setup.get("pursuers", ())
        return await service.offload(key, sketch_map, spec, route, pursuers, options.get("rounds"))
    return await service.with_table(key, _running_map)


def _running_map(table: Table) -> RouteMap:
    record = table.now.state.running
    return route_map(presenter_of(record).referee_map() if record else ())
