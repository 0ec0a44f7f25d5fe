# Everything that the course needs, installed by the script that `make setup` runs.
FROM debian:bookworm

COPY setup.sh /tmp/setup.sh
RUN sh /tmp/setup.sh \
    && apt-get install -y --no-install-recommends \
        ca-certificates clangd gdb git graphviz less llvm ocaml-nox python3 sudo \
    && rm -rf /var/lib/apt/lists/* /tmp/setup.sh

RUN useradd --create-home --shell /bin/bash student \
    && echo 'student ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/student
USER student
