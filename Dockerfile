FROM python:3.12-slim

# "[tagger]" adds PyTorch and transformers: several gigabytes.
ARG EXTRAS=""
RUN --mount=type=bind,target=/source,rw pip install --no-cache-dir "/source${EXTRAS}"

RUN useradd --uid 1000 --create-home conceptary && install -d -o conceptary /data
USER conceptary
WORKDIR /data
VOLUME /data
ENV HF_HOME=/data/.models

EXPOSE 8000
ENTRYPOINT ["conceptary"]
CMD ["demo", "starter", "--no-browser", "--host", "0.0.0.0", "--port", "8000", "--public"]
