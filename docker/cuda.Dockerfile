# Runs train, sweep and evaluate. PyTorch brings its own CUDA libraries, so the node needs only a driver.
# BASE needs Python 3.14, with venv.
ARG BASE=python:3.14-slim-bookworm

FROM ${BASE} AS build
# The timm backbones whose ImageNet weights go into the image, with spaces between them.
ARG BACKBONES=mobilenetv3_small_100.lamb_in1k
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt PIP_CERT=/etc/ssl/certs/ca-certificates.crt \
    UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
COPY pyproject.toml ./
COPY requirements requirements
COPY docker docker
RUN docker/install-packages pyarrow
COPY . .
RUN /opt/uv/bin/uv pip install --python /opt/anyray/bin/python --no-deps --prefix /opt/code \
    --build-constraints requirements/dev.txt .

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp anyray && install -d -m 1777 /work
COPY --from=build /opt/anyray /opt/anyray
COPY --from=build /opt/weights /opt/weights
COPY --from=build /opt/code /opt/anyray
ENV PATH=/opt/anyray/bin:/usr/local/bin:/usr/bin:/bin HOME=/tmp USER=anyray PYTHONUNBUFFERED=1 \
    HF_HOME=/opt/weights HF_HUB_DISABLE_TELEMETRY=1 NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 10001:10001
WORKDIR /work
CMD ["anyray", "--help"]
