"""Runs this machine's git for git.rs, which stands in for Git for Windows. Paths cross in Windows' form."""

import json
import os
import re
import secrets
import socketserver
import struct
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

STDOUT, STDERR, EXIT = 1, 2, 3
PRINTS_A_FOLDER = {"--show-toplevel", "--show-superproject-working-tree"}


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, prefix: Path) -> None:
        super().__init__(("127.0.0.1", 0), Call)
        self.drives = {letter: (prefix / "dosdevices" / f"{letter.lower()}:").resolve() for letter in "CZ"}
        # Other users of the machine can reach the port too.
        self.secret = secrets.token_hex()

    def from_windows(self, text: str) -> str:
        def on_drive(found: re.Match[str]) -> str:
            return (found[1] or "") + str(self.drives[found[2].upper()] / found[3].replace("\\", "/"))

        return re.sub(r"^(file://)?([CZcz]):[\\/](.*)", on_drive, text)

    def to_windows(self, line: bytes) -> bytes:
        path = Path(line.decode())
        letter = next(letter for letter, top in self.drives.items() if path.is_relative_to(top))
        return f"{letter}:/{path.relative_to(self.drives[letter])}".encode()


class Call(socketserver.StreamRequestHandler):
    # A thread that waits in a buffered read would keep the connection from closing.
    rbufsize = 0
    server: Server

    def handle(self) -> None:
        request = json.loads(self.rfile.readline())
        if request["secret"] != self.server.secret:
            return
        local = self.server.from_windows
        env = os.environ | {name: local(value) for name, value in request["env"].items()}
        command = ["git", *map(local, request["arguments"])]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, cwd=local(request["folder"]), env=env, stdin=pipe, stdout=pipe, stderr=pipe
        ) as git:
            assert git.stdin and git.stdout and git.stderr
            self.sending = threading.Lock()
            threading.Thread(target=self.feed, args=[git.stdin], daemon=True).start()
            errors = threading.Thread(target=self.relay, args=[STDERR, git.stderr])
            errors.start()
            if PRINTS_A_FOLDER.intersection(command):
                for line in git.stdout:
                    self.send(STDOUT, self.server.to_windows(line))
            self.relay(STDOUT, git.stdout)
            errors.join()
            self.send(EXIT, bytes([git.wait() % 256]))

    def feed(self, stdin: IO[bytes]) -> None:
        # Git may end before its input does.
        with suppress(OSError, ValueError), stdin:
            while line := self.rfile.readline():
                stdin.write(line)
                stdin.flush()

    def relay(self, kind: int, pipe: IO[bytes]) -> None:
        while data := os.read(pipe.fileno(), 1 << 16):
            self.send(kind, data)

    def send(self, kind: int, data: bytes) -> None:
        with self.sending, suppress(OSError):
            self.wfile.write(struct.pack(">BI", kind, len(data)) + data)


@contextmanager
def serving_git(prefix: Path) -> Iterator[dict[str, str]]:
    """Gives the variables by which git.rs finds it."""
    with Server(prefix) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"HOST_GIT_PORT": str(server.server_address[1]), "HOST_GIT_SECRET": server.secret}
