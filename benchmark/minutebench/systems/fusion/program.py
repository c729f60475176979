"""The integer linear program that chooses a sentence's edges, solved by HiGHS."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import highspy
import networkx as nx

from minutebench.systems.fusion.constraints import Constraint, constraints
from minutebench.systems.fusion.merging import START, Edge, WordGraph

_MOST_ROUNDS = 50


class Subtree(NamedTuple):
    edges: list[Edge]
    """Empty if no sentence was found."""
    limited: bool = False
    """Whether the solver stopped at its limit on work."""


def best_subtree(
    merged: WordGraph, weights: Mapping[Edge, float], max_nodes: int, work_limit: int
) -> Subtree:
    """Maximize the chosen edges' weight. `work_limit` counts search nodes, not seconds."""
    if not merged.graph.out_degree(START):
        return Subtree([])
    columns = {edge: at for at, edge in enumerate(weights)}
    solver = highspy.Highs()
    solver.silent()
    for option, value in {"threads": 1, "mip_rel_gap": 0.0, "mip_max_nodes": work_limit}.items():
        solver.setOptionValue(option, value)
    solver.addBinaries(len(columns), obj=[-weight for weight in weights.values()])

    def add(constraint: Constraint) -> None:
        terms = Counter(columns[edge] for edge in constraint.counted)
        terms.subtract(columns[edge] for edge in constraint.against)
        solver.addRow(-highspy.kHighsInf, constraint.most, len(terms), [*terms], [*terms.values()])

    for constraint in constraints(merged, max_nodes):
        add(constraint)
    for _ in range(_MOST_ROUNDS):
        solver.run()
        status = solver.getModelStatus()
        limited = status not in (status.kOptimal, status.kInfeasible)
        if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return Subtree([], limited)
        values = solver.getSolution().col_value
        chosen = [edge for edge, at in columns.items() if values[at] > 0.5]
        tree = nx.DiGraph((edge.governor, edge.dependent) for edge in chosen)
        cycles = [set(cycle) for cycle in nx.simple_cycles(tree)]
        if not cycles:
            return Subtree(chosen, limited)
        for cycle in cycles:
            within = [edge for edge in columns if {edge.governor, edge.dependent} <= cycle]
            add(Constraint(within, len(cycle) - 1))
    # A cycle is cut off from the start, and what hangs on the start is still a sentence.
    reached = nx.descendants(tree, START)
    return Subtree([edge for edge in chosen if edge.dependent in reached], limited=True)
