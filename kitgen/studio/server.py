"""Serve the studio to this computer only."""

import logging
import os
import socket
import threading
from pathlib import Path

from waitress.server import create_server

from kitgen.api import playing
from kitgen.game.errors import InputError
from kitgen.game.text.messages import option
from kitgen.studio.app import create_app
from kitgen.studio.guards import MOST_BYTES

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8052
THREADS = 6


class Server:
    def __init__(self, kits: Path, port: int | None = None) -> None:
        app, listener = create_app(kits), _listen(port)
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page of cards always forms a queue
        # An upload that is a little too large gets the studio's own message. A huge one is cut off.
        self._waitress = create_server(
            app, sockets=[listener], threads=THREADS, max_request_body_size=2 * MOST_BYTES, ident="kitgen"
        )

    def run(self) -> None:
        """Until Ctrl+C. One game is played at once, so that the engine is compiled before it is needed."""
        threading.Thread(target=playing.simulate, args=[1, 1], daemon=True).start()
        self._waitress.run()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise InputError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another with " + option("port") + ", or leave it out."
        ) from error
