FROM python:3.12-slim

# "cpu" is the small build of torch. Give "cu130" or the like for a GPU.
ARG TORCH_BACKEND=cpu
WORKDIR /opt/framebridge
COPY pyproject.toml constraints.txt run.py README.md LICENSE ./
COPY framebridge framebridge
RUN UV_TORCH_BACKEND=$TORCH_BACKEND UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 python run.py --help \
    && useradd --create-home framebridge \
    && install -d -o framebridge /workspace /cache

USER framebridge
WORKDIR /workspace
ENV PATH=/opt/framebridge/.venv/bin:$PATH \
    FRAMEBRIDGE_HOME=/workspace \
    FRAMEBRIDGE_CACHE=/cache \
    HF_HOME=/cache/huggingface
EXPOSE 8050
# Ctrl-C's signal, on which framebridge stops at once. A first process ignores SIGTERM.
STOPSIGNAL SIGINT
ENTRYPOINT ["framebridge"]
# Listening on every address of the container needs FRAMEBRIDGE_PASSWORD.
CMD ["up", "--host", "0.0.0.0", "--port", "8050"]
