# The worker, as an ordinary user. Build it with `docker build -f Containerfile .`, or with podman or buildah and
# `--format docker`, as the OCI format has no health check.
ARG BASE=docker.io/library/debian:12-slim

FROM $BASE AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    g++ cmake ninja-build pkg-config file dpkg-dev libpq-dev libssl-dev libcurl4-openssl-dev libspdlog-dev libyaml-cpp-dev \
    nlohmann-json3-dev libvalijson-dev libcli11-dev libpcre2-dev libkainjow-mustache-dev libboost1.81-dev libicu-dev \
    libcctz-dev zlib1g-dev libcsv-dev
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release -DSIGNALBOX_CONSOLE=OFF -DSIGNALBOX_TESTS=OFF \
    && cmake --build /build && cpack --config /build/CPackConfig.cmake -B /packages

FROM $BASE
COPY --from=build /packages/signalbox-worker_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/signalbox-worker_*.deb curl tzdata \
    && rm -rf /tmp/*.deb /var/lib/apt/lists \
    && useradd --uid 10001 --user-group --no-create-home signalbox \
    && install -d -o signalbox -g signalbox -m 700 /var/lib/signalbox
USER 10001:10001
# The spool is here, so a container that is replaced must get the same volume.
ENV STATE_DIRECTORY=/var/lib/signalbox
VOLUME /var/lib/signalbox
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz?for=sources"]
ENTRYPOINT ["signalboxctl"]
CMD ["worker", "--listen", "0.0.0.0:8080", "--log-format", "json"]
