"""What commands, pages and the Python API all call. Only jobs join the graph to the rest."""
