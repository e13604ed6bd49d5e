# Elasticsearch and Conceptary, reachable from this machine only. See docs/elasticsearch.md.
name: conceptary

x-conceptary: &conceptary
  init: true
  environment:
    CONCEPTARY_ALLOWED_HOSTS: localhost
    CONCEPTARY_ELASTICSEARCH_URL: http://elasticsearch:9200
    CONCEPTARY_ELASTICSEARCH_PASSWORD: &password ${ELASTIC_PASSWORD:?Put ELASTIC_PASSWORD=... in the file .env}
  command: ${CONCEPTARY_COMMAND:-demo starter --no-browser} --host 0.0.0.0 --port 8000 --public
  volumes:
    - knowledge-bases:/data
  depends_on:
    elasticsearch:
      condition: service_healthy

services:
  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:9.5.6
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: *password
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    ports:
      - 127.0.0.1:9200:9200
    volumes:
      - indexes:/usr/share/elasticsearch/data
    healthcheck:
      test: curl -fs -u "elastic:$$ELASTIC_PASSWORD" "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"
      interval: 5s
      retries: 60

  app:
    <<: *conceptary
    build:
      context: .
      args:
        EXTRAS: ${CONCEPTARY_EXTRAS:-}
    ports:
      - 127.0.0.1:8000:8000

  app-gpu:
    <<: *conceptary
    profiles: [gpu]
    build:
      context: .
      args:
        EXTRAS: "[tagger]"
    ports:
      - 127.0.0.1:8001:8000
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]

volumes:
  indexes:
  knowledge-bases:
