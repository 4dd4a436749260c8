"""What a graph holds, in a form that can be compared."""

import json


def contents(graph, without=()):
    """Every node and edge of every owner, sorted. `without` names properties to leave out."""

    def text(properties):
        kept = {key: value for key, value in properties.items() if key not in without}
        return json.dumps(kept, sort_keys=True)

    nodes = {
        row["id"]: (*sorted(row["labels"]), text(row["node"]))
        for row in graph.read(
            "MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS node"
        )
    }
    edges = graph.read(
        """MATCH (a)-[edge]->(b)
        RETURN elementId(a) AS a, type(edge) AS type, properties(edge) AS edge, elementId(b) AS b"""
    )
    return (
        sorted(nodes.values()),
        sorted((nodes[row["a"]], row["type"], text(row["edge"]), nodes[row["b"]]) for row in edges),
    )
