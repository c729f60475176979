"""A segment's merged graph in Graphviz's language, with the chosen edges in bold."""

import graphviz

from minutebench.systems.fusion.merging import END, START
from minutebench.systems.fusion.summarize import Fused

_CHOSEN = {"color": "#1f3a93", "fontcolor": "#1f3a93", "penwidth": "2.5", "style": "bold"}
_OTHER = {"color": "#b5b5b5", "fontcolor": "#777777"}


def draw(fused: Fused) -> graphviz.Digraph:
    """A shaded node stands for a word that several utterances share."""
    merged, chosen = fused.graph, set(fused.subtree.edges)
    kept = {START, *(edge.dependent for edge in chosen)}
    font = {"fontname": "Helvetica"}
    drawing = graphviz.Digraph(
        graph_attr={
            **font,
            "label": graphviz.escape(fused.sentence),
            "labelloc": "t",
            "nodesep": "0.15",
            "ranksep": "0.3",
        },
        node_attr={**font, "shape": "box", "height": "0.3", "width": "0.3", "fontsize": "12"},
        edge_attr={**font, "fontsize": "9", "arrowsize": "0.6"},
    )
    for node in merged.graph:
        said = [] if node in (START, END) else merged.occurrences(node)
        text = merged.word(said[0]).text if said else "start" if node == START else "end"
        shade = {"style": "filled", "fillcolor": "#fde9b8"} if len(said) > 1 else {}
        drawing.node(
            str(node), graphviz.escape(text), **(_CHOSEN if node in kept else _OTHER) | shade
        )
    for edge in merged.edges:
        label = "" if edge.dependent == END else edge.label
        drawing.edge(
            str(edge.governor), str(edge.dependent), label, **_CHOSEN if edge in chosen else _OTHER
        )
    return drawing
