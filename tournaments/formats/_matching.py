"""The cheapest way to pair everybody off."""

from collections.abc import Mapping, Sequence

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


def who_can_rest(due: Sequence[int], earlier: Sequence[Mapping[int, int]], byes: int) -> list[int]:
    """The earliest positions in `due` whose byes let the others be paired with the fewest repeats.

    `earlier` says, for each entry of `due`, how often it has been paired with whom.
    """
    count = len(due)
    # Dirac's theorem: when each can still be paired with half of the rest, they all can be.
    if not byes or max(map(len, earlier)) < (count - byes) // 2:
        return list(range(byes))
    repeat = count * byes
    edges = [(i, j, earlier[i].get(due[j], 0) * repeat) for j in range(count) for i in range(j)]
    edges += [(i, count + bye, i) for i in range(count) for bye in range(byes)]
    return [i for i, j in cheapest_pairs(count + byes, edges) if j >= count]
