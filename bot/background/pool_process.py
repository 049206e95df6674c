"""The process behind a ``ProcessPool``. It is a module of its own so that it loads only what its jobs need."""

import os
import pickle
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection


def _serve(connection: Connection) -> None:
    """Answer each job with its result and its failure, one of which is ``None``."""
    try:
        while True:
            job = connection.recv()
            try:
                connection.send((job(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())  # A traceback does not pickle.
                connection.send((None, error))
    finally:
        os._exit(1)  # The connection is unusable. If the bot is still there, it starts another process.


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot.
    try:
        connection_class, handles, niceness, warm_up = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return  # The bot died while it was starting this process.
    for prepare in warm_up:
        prepare()
    if hasattr(os, "nice"):
        os.nice(niceness)  # Not before: on a busy host, loading at a low priority takes many times as long.
    for handle in handles:
        threading.Thread(target=_serve, args=[connection_class(handle)]).start()
    sys.stdin.buffer.read()  # This ends when the bot does, however it does.
    os._exit(0)


if __name__ == "__main__":
    _main()
