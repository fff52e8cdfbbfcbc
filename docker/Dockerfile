FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && python -m venv /opt/maneuvra
WORKDIR /source
COPY . .
# The wheel's build hook builds the frontend.
RUN --mount=type=cache,target=/root/.cache /opt/maneuvra/bin/pip install --constraint requirements.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home maneuvra && install -d -o maneuvra -m 700 /data
COPY --from=build /opt/maneuvra /opt/maneuvra
ENV PATH=/opt/maneuvra/bin:$PATH MANEUVRA_DATA=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
CMD ["maneuvra", "--help"]
