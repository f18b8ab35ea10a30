# Runs every stage on the processor, and the MLflow server of infra/.
# BASE needs Python 3.14, with venv.
ARG BASE=python:3.14-slim-bookworm

FROM ${BASE} AS build
# Where PyTorch without CUDA comes from. If empty, it is the default build, which is several GB larger.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
# The timm backbones whose ImageNet weights go into the image, with spaces between them.
ARG BACKBONES=mobilenetv3_small_100.lamb_in1k
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt PIP_CERT=/etc/ssl/certs/ca-certificates.crt \
    UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
COPY pyproject.toml ./
COPY requirements requirements
COPY docker docker
RUN docker/install-packages --extra study "mlflow[auth]" psycopg2-binary
COPY . .
RUN /opt/uv/bin/uv pip install --python /opt/anyray/bin/python --no-deps --prefix /opt/code \
    --build-constraints requirements/dev.txt .

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp anyray && install -d -m 1777 /work
COPY --from=build /opt/anyray /opt/anyray
COPY --from=build /opt/weights /opt/weights
COPY --from=build /opt/code /opt/anyray
# DVC reads git through pygit2, which fails to import if Python knows of no certificates.
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ENV PATH=/opt/anyray/bin:/usr/local/bin:/usr/bin:/bin HOME=/tmp USER=anyray PYTHONUNBUFFERED=1 \
    HF_HOME=/opt/weights HF_HUB_DISABLE_TELEMETRY=1 DVC_NO_ANALYTICS=1 \
    MLFLOW_DISABLE_TELEMETRY=true MLFLOW_MODEL_CATALOG_URI=""
USER 10001:10001
WORKDIR /work
CMD ["anyray", "--help"]
