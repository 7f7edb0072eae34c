FROM python:3.11-slim AS build
# For photos, scans, gaze and signs: --build-arg EXTRAS=vision, or vision,formats
ARG EXTRAS=
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY examples examples
COPY roomwise roomwise
RUN python -m venv /opt/roomwise \
    && /opt/roomwise/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS:+[$EXTRAS]}"
# The models are baked in, so that the container needs no network.
RUN ROOMWISE_PRETRAINED=/opt/pretrained /opt/roomwise/bin/roomwise models --fetch && chmod -R a+rX /opt/pretrained

FROM python:3.11-slim
RUN useradd --create-home --uid 10001 roomwise && install -d -o roomwise /data /home/roomwise/.cache
COPY --from=build /opt /opt
ENV PATH=/opt/roomwise/bin:$PATH ROOMWISE_PRETRAINED=/opt/pretrained ROOMWISE_STORE=/data
USER 10001
WORKDIR /home/roomwise
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/api/v1/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["roomwise"]
CMD ["serve", "--host", "0.0.0.0", "--log"]
