"""Puts the page, its requests and the rooms together as one application."""

import asyncio
import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, closing
from http import HTTPStatus
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from checkers import CheckersError
from checkers.web import local
from checkers.web.computer import Computer
from checkers.web.guard import Guard
from checkers.web.limits import Limits, RefusalError
from checkers.web.messages import Message
from checkers.web.online import Lobby
from checkers.web.store import RoomStore

_PAGE = Path(__file__).with_name("static")
_SHUTDOWN_SECONDS = 3


def create_app(
    rooms: str | os.PathLike[str],
    *,
    host_names: Collection[str] = (),
    limits: Limits | None = None,
) -> Starlette:
    """The game as an ASGI application, good for one run, that keeps its rooms in the file `rooms`.

    It answers to IP addresses, to `localhost` and to `host_names`.
    """
    limits = limits or Limits()
    store = RoomStore(Path(rooms), limits)
    computer, lobby = Computer(limits), Lobby(store, limits)
    handlers = {**local.handlers(computer), "rooms": lobby.create_room}

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(store), closing(computer):
            sweeper = asyncio.create_task(lobby.close_idle_rooms())
            try:
                yield
            finally:
                sweeper.cancel()

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text.
    app = Starlette(
        routes=[
            *(_route(name, handler, limits) for name, handler in handlers.items()),
            WebSocketRoute("/api/room", lobby.attend),
            # Not a Mount, which would also pass it WebSockets.
            Route("/{file:path}", StaticFiles(directory=_PAGE, html=True), methods=["GET"]),
        ],
        middleware=[Middleware(Guard, host_names=host_names)],
        lifespan=lifespan,
    )
    app.state.limits = limits
    return app


def _route(name: str, handler: local.Handler, limits: Limits) -> Route:
    async def endpoint(request: Request) -> JSONResponse:
        try:
            message = await Message.from_request(request, limits.message_bytes)
            return JSONResponse(await handler(message))
        except CheckersError as error:
            status = error.status if isinstance(error, RefusalError) else HTTPStatus.BAD_REQUEST
            return JSONResponse({"error": str(error)}, status)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def serve(app: Starlette, listener: socket.socket) -> None:
    """Runs an application from `create_app` on a listening socket until it is interrupted."""
    # asyncio turns the 40 ms wait for small packets off only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws_max_size=app.state.limits.message_bytes,
        ws_per_message_deflate=False,  # It costs each socket more memory than its game.
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    uvicorn.Server(config).run([listener])
