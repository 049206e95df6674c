"""What keeps the whole suite quick."""

import gc
import os
import sys

# The tests start a hundred processes. Where bytecode is turned off, as in many containers, each would compile the bot.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(20_000, 20, 20)


def pytest_collection_finish():
    """What has been imported and collected lives to the end, so the garbage collector need not go through it again."""
    gc.freeze()


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.name != "test_browser.py")
