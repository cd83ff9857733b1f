# Build from the top of the checkout: docker build --file docker/Dockerfile .
FROM python:3.12-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/topwords \
    && /opt/topwords/bin/pip install --no-cache-dir --constraint requirements.txt ".[server]"

FROM python:3.12-slim-bookworm
COPY --from=build /opt/topwords /opt/topwords
RUN useradd --uid 1000 --create-home topwords \
    && install --directory --owner topwords --group topwords --mode 700 /data /kernels
ENV PATH=/opt/topwords/bin:$PATH \
    TOPWORDS_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/kernels \
    PYTHONUNBUFFERED=1
USER 1000:1000
WORKDIR /home/topwords
VOLUME ["/data", "/kernels"]
EXPOSE 8765
CMD ["topwords", "serve", "--host", "0.0.0.0", "--no-browser"]
