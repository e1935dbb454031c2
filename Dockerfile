FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
# From the project's folder, so that uv installs the versions that pyproject.toml pins.
RUN UV_PROJECT_ENVIRONMENT=/opt/tiltyard \
    uv sync --no-dev --extra hosting --no-editable --compile-bytecode --no-cache

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home tiltyard && install -d -o tiltyard -m 700 /data
COPY --from=build /opt/tiltyard /opt/tiltyard
ENV PATH=/opt/tiltyard/bin:$PATH TILTYARD_DATA=/data TILTYARD_HOSTED=1 PYTHONUNBUFFERED=1
USER tiltyard
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ping')"]
CMD ["tiltyard", "serve", "--no-browser"]
