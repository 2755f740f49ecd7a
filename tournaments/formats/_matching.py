"""The cheapest way to pair everybody off."""

from collections.abc import Sequence

import rustworkx

Edge = tuple[int, int, int]
"""Two vertices and the cost of pairing them."""

# rustworkx adds weights in 128 bits, and near that limit answers wrongly with no error.
_MAX_COST = 2**100


def cheapest_pairs(count: int, edges: Sequence[Edge]) -> list[tuple[int, int]]:
    """As many pairs of the vertices 0 to count - 1 as the edges allow, at the least total cost."""
    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    if ceiling > _MAX_COST:
        raise OverflowError("The costs of this pairing are too large to compare.")
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(edges)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=ceiling.__sub__)
    return sorted((min(pair), max(pair)) for pair in pairs)
