# Neo4j and the dashboard, both published to this machine only. See docs/install.md.
name: framebridge

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in .env, with 8 characters or more}
      NEO4J_server_memory_heap_max__size: 3g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_db_memory_transaction_max: 2g
      NEO4J_db_checkpoint_interval_time: 15s
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 5s
      start_period: 5m
    restart: unless-stopped

  dashboard:
    build: .
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      FRAMEBRIDGE_PASSWORD: ${FRAMEBRIDGE_PASSWORD:?set it in .env; the dashboard asks for it}
    ports:
      - 127.0.0.1:8050:8050
    volumes:
      - workspace:/workspace
      - cache:/cache
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  workspace:
  cache:
