"""Labels the nodes of the graph, and lets other tools use the labels."""
