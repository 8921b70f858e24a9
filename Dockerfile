FROM node:24-trixie-slim AS node

FROM python:3.11-slim-trixie AS build
# The wheel's build hook runs npm to build the web pages.
COPY --from=node /usr/local /opt/node
ENV PATH="$PATH:/opt/node/bin" PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheel . \
    && python -m venv /opt/rastro \
    && /opt/rastro/bin/pip install -c constraints.txt /wheel/*.whl

FROM python:3.11-slim-trixie
# A new volume takes its owner from the folder it is mounted on.
RUN useradd --create-home --uid 10001 rastro \
    && install -d -o rastro -g rastro -m 0700 /data /cache
COPY --from=build /opt/rastro /opt/rastro
ENV PATH="/opt/rastro/bin:$PATH" PYTHONUNBUFFERED=1 RASTRO_DATA_DIR=/data XDG_CACHE_HOME=/cache
USER 10001
WORKDIR /home/rastro
VOLUME ["/data", "/cache"]
EXPOSE 8000
# The first start downloads the embedding model, and Java and Neo4j too unless RASTRO_NEO4J_URI is set.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10m \
    CMD ["python", "-c", "import urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:8000/health')"]
CMD ["rastro", "serve", "--host", "0.0.0.0", "--port", "8000"]
