FROM python:3.11-slim-trixie AS build
COPY . /source
RUN python -m venv /opt/baloot && /opt/baloot/bin/pip install --no-cache-dir -c /source/requirements.lock /source

FROM python:3.11-slim-trixie
# For backups. It must be no older than the server, which is 17 in deploy/compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-17 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/baloot /opt/baloot
RUN useradd --uid 10001 baloot && install -d -o baloot -m 700 /data
ENV PATH=/opt/baloot/bin:$PATH BALOOT_DATA_DIR=/data
USER baloot
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["baloot", "--host", "0.0.0.0"]
