FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY examples examples
COPY roomwise roomwise
RUN python -m venv /opt/roomwise && /opt/roomwise/bin/pip install --no-cache-dir --constraint constraints.txt .
# The sentence model is baked in, so that the container needs no network.
RUN /opt/roomwise/bin/python -c "from huggingface_hub import hf_hub_download; \
from roomwise.models.encoder import FILES, REPOSITORY; \
[hf_hub_download(REPOSITORY, name, local_dir='/opt/encoder') for name in FILES]" \
    && chmod -R a+rX /opt/encoder

FROM python:3.11-slim
RUN useradd --create-home --uid 10001 roomwise && install -d -o roomwise /data
COPY --from=build /opt /opt
ENV PATH=/opt/roomwise/bin:$PATH ROOMWISE_ENCODER=/opt/encoder ROOMWISE_STORE=/data
USER 10001
WORKDIR /home/roomwise
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/api/v1/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["roomwise"]
CMD ["serve", "--host", "0.0.0.0", "--log"]
