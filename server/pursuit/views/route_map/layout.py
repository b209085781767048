"""Puts a directed graph into rows and columns, by giving fast-sugiyama a graph that it is quick on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

Edge = tuple[int, int]

MAX_CROSSINGS = 300
"""How many times edges may pass from one row to the next, besides the one edge that holds each node in its row.

The library holds the GIL for a time that grows faster than this number, and more lines could not be followed by eye.
"""
_SPACING = 100


@dataclass(frozen=True)
class Layout:
    cells: Sequence[tuple[float, int]]
    """Each node's column and row. Nodes in one row are at least one column apart."""
    bends: dict[Edge, list[float]]
    """An edge's column in each row that it passes through, from the top. An edge that is not here was left out."""


@lru_cache(maxsize=32)
def lay_out(size: int, edges: tuple[Edge, ...]) -> Layout:
    """Lay out the nodes from 0 up to `size`, with node 0 alone at the top. Edges may form cycles."""
    if size < 2:
        return Layout([(0, 0)] * size, {})
    # Imported here, so that a service that draws no map does not carry it.
    from fast_sugiyama import from_edges

    joined, order = _joined(size, edges)
    rank = {node: index for index, node in enumerate(order)}
    downward = {(a, b): (a, b) if rank[a] < rank[b] else (b, a) for a, b in joined if a != b}
    kept = _affordable(sorted(dict.fromkeys(downward.values()), key=lambda edge: rank[edge[0]]))
    [(positions, _, _, segments)] = from_edges(kept, vertex_spacing=_SPACING, transpose=False)

    rows = {y: row for row, y in enumerate(sorted({y for _, (_, y) in positions}, reverse=True))}
    xs = {node: x for node, (x, _) in positions}
    # The picture is mirrored if that puts more forks' ways in their order, from left to right.
    lean = sum((xs[c] > xs[b]) - (xs[c] < xs[b]) for (a, b), (same, c) in pairwise(edges) if a == same)
    cells = {int(node): ((-x if lean < 0 else x) / _SPACING, rows[y]) for node, (x, y) in positions}
    chains = _chains(size, [(int(a), int(b)) for a, b in segments or ()])
    bends = {
        edge: [cells[bend][0] for bend in chains[downward[edge]]] for edge in edges if downward.get(edge) in chains
    }
    return Layout([cells[node] for node in range(size)], bends)


def _joined(size: int, edges: Sequence[Edge]) -> tuple[list[Edge], list[int]]:
    """The edges, with more that hang each stray node under the one before it; and an order that only cycles break."""
    onward: list[list[int]] = [[] for _ in range(size)]
    for a, b in edges:
        onward[a].append(b)
    seen: set[int] = set()
    for node in range(size):
        if node and node not in seen:
            onward[node - 1].append(node)
        _finishing_order(node, onward, seen)
    return [(a, b) for a in range(size) for b in onward[a]], _finishing_order(0, onward, set())[::-1]


def _finishing_order(start: int, onward: Sequence[Sequence[int]], seen: set[int]) -> list[int]:
    """Search depth first, adding to `seen`."""
    seen.add(start)
    finished, stack = [], [(start, iter(onward[start]))]
    while stack:
        if (node := next((to for to in stack[-1][1] if to not in seen), None)) is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(node)
            stack.append((node, iter(onward[node])))
    return finished


def _affordable(edges: Sequence[Edge]) -> list[Edge]:
    """Leave out the longest edges, as far as need be. No edge may come before one that leads to its start."""
    rows, holding = {0: 0}, dict[int, Edge]()
    for a, b in edges:
        if rows[a] + 1 > rows.get(b, 0):
            rows[b], holding[b] = rows[a] + 1, (a, b)
    kept, left = set(holding.values()), MAX_CROSSINGS
    for span, edge in sorted((rows[b] - rows[a], (a, b)) for a, b in edges if (a, b) not in kept):
        if (left := left - span) >= 0:
            kept.add(edge)
    return [edge for edge in edges if edge in kept]


def _chains(size: int, segments: Sequence[Edge]) -> dict[Edge, list[int]]:
    """The library cuts a long edge at each row, with new nodes from `size` up. Gives those of each edge."""
    below = {a: b for a, b in segments if a >= size}
    chains = {}
    for start, node in segments:
        if start < size:
            chain = []
            while node >= size:
                chain.append(node)
                node = below[node]
            chains[start, node] = chain
    return chains
