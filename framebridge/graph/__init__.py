"""Neo4j: the embedded server, the connection, the one writer and named queries."""
