FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# SQLite needs cgo. The tags leave out all that would load a library at run time.
RUN CGO_ENABLED=1 go build -trimpath -tags sqlite_omit_load_extension,netgo,osusergo \
    -ldflags '-s -w -linkmode=external -extldflags -static' -o /out/jehu . \
    && mkdir /out/empty

# The program holds its time zones and fonts. It needs only the root
# certificates, a folder for its data, and /tmp.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/jehu /usr/local/bin/jehu
COPY --from=build --chown=65532:65532 /out/empty /data
COPY --from=build --chown=65532:65532 /out/empty /tmp
USER 65532:65532
WORKDIR /data
VOLUME /data
# SQLite's scratch files can be as large as the database, and /tmp may be in memory.
ENV PATH=/usr/local/bin SQLITE_TMPDIR=/data JEHU_DB=/data/jehu.db JEHU_HTTP=:9090
EXPOSE 9090
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["/usr/local/bin/jehu", "health"]
ENTRYPOINT ["/usr/local/bin/jehu"]
