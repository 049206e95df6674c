FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/carolus \
    && /opt/carolus/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home carolus \
    && install -d -o carolus -g carolus -m 700 /data
COPY --from=build /opt/carolus /opt/carolus
ENV PATH="/opt/carolus/bin:$PATH" \
    CAROLUS_DB=/data/carolus.db \
    PYTHONUNBUFFERED=1 \
    SQLITE_TMPDIR=/data
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=15s --start-period=60s CMD ["carolus", "health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["carolus"]
CMD ["run"]
