# SQLite needs cgo, so both stages must have the same C library.
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=1 go build -trimpath -ldflags='-s -w' -o /out/jehu . && mkdir /out/data

# This base holds glibc and the root certificates, and no shell.
FROM gcr.io/distroless/base-debian12:nonroot
COPY --from=build /out/jehu /usr/local/bin/jehu
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV JEHU_DB=/data/jehu.db JEHU_HTTP=:9090
EXPOSE 9090
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["/usr/local/bin/jehu", "health"]
ENTRYPOINT ["/usr/local/bin/jehu"]
