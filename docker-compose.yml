# Rastro and a worker beside their own Neo4j and Redis. Put RASTRO_NEO4J_PASSWORD in .env first; see docs/deployment.md.
name: rastro

x-rastro: &rastro
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on:
    neo4j:
      condition: service_healthy
    redis:
      condition: service_healthy
  environment:
    RASTRO_REDIS_URL: redis://redis:6379/0
    RASTRO_NEO4J_URI: bolt://neo4j:7687
    RASTRO_NEO4J_USER: neo4j
    # Docker keeps named volumes on one disk, so this one has as much room as Neo4j's.
    RASTRO_NEO4J_DISK: /data
    RASTRO_NEO4J_PASSWORD: ${RASTRO_NEO4J_PASSWORD:?put a password of 8 or more characters, with no slash, in .env}
    # An empty value counts as unset. The keys are then generated, and kept in the data volume.
    RASTRO_ADMIN_KEY: ${RASTRO_ADMIN_KEY:-}
    RASTRO_TRACE_KEY: ${RASTRO_TRACE_KEY:-}
    RASTRO_CORS_ORIGINS: ${RASTRO_CORS_ORIGINS:-}
    RASTRO_OTLP_ENDPOINT: ${RASTRO_OTLP_ENDPOINT:-}
    RASTRO_OTLP_HEADERS: ${RASTRO_OTLP_HEADERS:-}
    RASTRO_MODEL: ${RASTRO_MODEL:-}
    RASTRO_MODEL_API_BASE: ${RASTRO_MODEL_API_BASE:-}
    RASTRO_MODEL_API_KEY: ${RASTRO_MODEL_API_KEY:-}
    RASTRO_EXTRACTION_MODEL: ${RASTRO_EXTRACTION_MODEL:-}
    RASTRO_EXTRACTION_API_BASE: ${RASTRO_EXTRACTION_API_BASE:-}
    RASTRO_EXTRACTION_API_KEY: ${RASTRO_EXTRACTION_API_KEY:-}
    RASTRO_EMBEDDING_MODEL: ${RASTRO_EMBEDDING_MODEL:-}
    RASTRO_EMBEDDING_API_BASE: ${RASTRO_EMBEDDING_API_BASE:-}
    RASTRO_EMBEDDING_API_KEY: ${RASTRO_EMBEDDING_API_KEY:-}
  volumes:
    - data:/data
    - cache:/cache

services:
  neo4j:
    image: neo4j:2026.08.1
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${RASTRO_NEO4J_PASSWORD:?put a password of 8 or more characters, with no slash, in .env}
      # The image makes a setting of each of these, reading _ as a dot and __ as an underscore.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_db_query_default__language: CYPHER_5
      NEO4J_internal_cypher_use__parameter__size: "false"
      NEO4J_db_transaction_timeout: 120s
      NEO4J_db_lock_acquisition_timeout: 20s
      NEO4J_db_tx__log_rotation_size: 32m
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - 127.0.0.1:7474:7474 # Neo4j Browser
      - 127.0.0.1:7687:7687 # Bolt
    volumes:
      - neo4j:/data
    healthcheck:
      # Needs no password, so that a wrong one is reported by Rastro and not as an unhealthy Neo4j.
      test: [CMD, wget, --quiet, --no-proxy, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      start_period: 5m

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    # It carries only the ids of jobs that are stored in Neo4j, so it needs no disk.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  api:
    <<: *rastro
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *rastro
    command: [rastro, worker]
    healthcheck:
      disable: true

volumes:
  neo4j:
  data:
  cache:
