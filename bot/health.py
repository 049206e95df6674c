"""The health check: the bot answers on a loopback port, noted beside the database, and does nothing until asked."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.settings import HostError

_HOST, _HEALTHY = "127.0.0.1", "healthy"
_PATIENCE_SECONDS = 5


def _port_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.health")


@asynccontextmanager
async def answering(database: Path, trouble: Callable[[], str | None]) -> AsyncIterator[None]:
    def answer(_: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write((trouble() or _HEALTHY).encode())
        writer.close()

    async with await asyncio.start_server(answer, _HOST, 0) as server:
        _port_file(database).write_text(str(server.sockets[0].getsockname()[1]))
        try:
            yield
        finally:
            _port_file(database).unlink(missing_ok=True)


async def ask(database: Path) -> None:
    """Raises ``HostError`` unless the bot on this database says that it is well."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            reader, writer = await asyncio.open_connection(_HOST, int(_port_file(database).read_text()))
            answer = (await reader.read(200)).decode(errors="replace")
            writer.close()
    except TimeoutError:
        raise HostError("The bot is running, but does not answer.") from None
    except (OSError, ValueError):
        raise HostError(f"No bot is running on {database}.") from None
    if answer != _HEALTHY:
        raise HostError(answer)
