#   docker build -t skillatlas .
#   docker build -t skillatlas --build-arg MODEL=english .    (with matching by meaning)
#   export SKILLATLAS_TOKEN=$(openssl rand -hex 16)
#   docker run --rm -p 7077:7077 -e SKILLATLAS_TOKEN -v "$HOME/src:/repos:ro" skillatlas
#
# What is mounted at /repos must be readable by user 10001. See docs/sharing.md.

ARG BUILD_IMAGE=docker.io/library/golang:1.26-bookworm
# Any image based on Debian will do.
ARG RUNTIME_IMAGE=docker.io/library/debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/skillatlas ./cmd/skillatlas
# english or multilingual bakes that model in. HF_ENDPOINT names a mirror to pull it from.
ARG MODEL=
ARG HF_ENDPOINT=
RUN mkdir /out/model && if [ -n "${MODEL}" ]; then \
        XDG_CACHE_HOME=/tmp/pulled /out/skillatlas model pull "${MODEL}" \
        && install -m 644 "/tmp/pulled/skillatlas/models/${MODEL}"/* /out/model; \
    fi

FROM ${RUNTIME_IMAGE}
# Mounted repositories belong to another user, so git would refuse them. That check guards
# against programs in their configuration, which skillatlas never lets git run.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home skillatlas \
    && install -d -o skillatlas -g skillatlas /cache \
    && mkdir /repos \
    && git config --system safe.directory '*'
COPY --from=build /out/skillatlas /usr/local/bin/skillatlas
# Not under /cache, where a volume would hide it.
COPY --from=build /out/model /usr/local/share/skillatlas/model
ARG MODEL=
ENV SKILLATLAS_MODEL=${MODEL:+/usr/local/share/skillatlas/model}
# A number, so that Kubernetes can verify runAsNonRoot.
USER 10001:10001
ENV XDG_CACHE_HOME=/cache SKILLATLAS_ADDR=0.0.0.0:7077
VOLUME /cache
# The default source.
WORKDIR /repos
EXPOSE 7077
ENTRYPOINT ["skillatlas"]
CMD ["serve"]
