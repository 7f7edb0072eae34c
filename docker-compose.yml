name: roomwise

services:
  app:
    build:
      context: .
      args:
        EXTRAS: ${ROOMWISE_EXTRAS:-}
    restart: unless-stopped
    ports:
      - "${ROOMWISE_PUBLISH:-127.0.0.1:8000}:8000"
    environment:
      ROOMWISE_TOKEN: ${ROOMWISE_TOKEN:?set it to a long random text}
      ROOMWISE_STORE: neo4j://neo4j:7687
      ROOMWISE_NEO4J_USER: neo4j
      ROOMWISE_NEO4J_PASSWORD: ${ROOMWISE_NEO4J_PASSWORD:?set it to a long random text}
      ROOMWISE_ORIGINS:
      ROOMWISE_MODEL:
      OPENAI_API_KEY:
      OPENAI_BASE_URL:
    volumes:
      - app:/data
      - cache:/home/roomwise/.cache
    networks: [default, graph]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      neo4j:
        condition: service_healthy

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${ROOMWISE_NEO4J_PASSWORD:?set it to a long random text}
      NEO4J_server_bolt_advertised__address: neo4j:7687
      NEO4J_dbms_usage__report_enabled: "false"
    volumes:
      - neo4j:/data
    networks: [graph]
    healthcheck:
      test: ["CMD-SHELL", 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"']
      interval: 15s
      timeout: 15s
      start_period: 90s

networks:
  graph:
    internal: true # only the app reaches Neo4j, and Neo4j reaches nothing

volumes:
  app:
  cache:
  neo4j:
