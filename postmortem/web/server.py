"""Listen until a signal comes, and then end at once with nothing left behind."""

import signal
import socket
import sys

import uvicorn
from fastapi import FastAPI

from postmortem.util.errors import PostmortemError


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn would wait for every request. One that loses its client ends its analysis and deletes its files."""
        for listener in self.servers:
            listener.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def serve(app: FastAPI, host: str, port: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise PostmortemError(f"cannot listen on {host}, port {port}: {error}") from error
    # uvicorn raises the signal again once it has stopped. Dying of it would leave the fork server's folder.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    print(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/", flush=True)
    _Server(uvicorn.Config(app, log_level="warning")).run([listener])
