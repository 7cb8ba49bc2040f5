# A standalone arena with its toolchains. docs/how-to/containers.md says how to use it.
# Debian 12 has Python 3.11, which is the judge's Python too.
FROM debian:bookworm-slim

ENV LANG=C.UTF-8 PATH=/opt/arena/bin:$PATH
COPY scripts/apt-install scripts/install-languages /usr/local/bin/
RUN apt-install ca-certificates g++ libseccomp-dev postgresql-client python3-dev python3-venv tini \
    && python3 -m venv /opt/arena \
    && rm -rf /var/lib/apt/lists/*

# `basic` leaves only Python, C and C++.
ARG LANGUAGES=all
RUN case "$LANGUAGES" in basic) exit ;; all) ;; *) echo "LANGUAGES must be all or basic." >&2; exit 1 ;; esac \
    && mkdir /tmp/build && export HOME=/tmp/build \
    && pip install --quiet "py-rattler>=0.30" \
    && python -c "import asyncio, rattler; \
records = asyncio.run(rattler.solve(['conda-forge'], ['micromamba'], virtual_packages=rattler.VirtualPackage.detect())); \
asyncio.run(rattler.install(records, '/tmp/build/mamba', show_progress=False))" \
    && PATH=$PATH:/tmp/build/mamba/bin MAMBA_ROOT_PREFIX=/tmp/build/packages install-languages \
    && rm -rf /tmp/build /var/lib/apt/lists/*

COPY . /tmp/source
RUN pip install --quiet --no-cache-dir "/tmp/source[workers]" \
    && rm -rf /tmp/source \
    && useradd --create-home --uid 1000 arena \
    && install -d -o arena -g arena -m 700 /data \
    && install -d -o arena -g arena /work

USER arena
ENV CODEARENA_HOME=/data
VOLUME /data
WORKDIR /work
EXPOSE 8000
# A killed sandbox may leave orphans, which the first process must reap.
ENTRYPOINT ["tini", "--", "codearena"]
CMD ["serve", "--host", "0.0.0.0"]
