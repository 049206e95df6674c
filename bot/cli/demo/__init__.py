"""``carolus demo``: the real bot in a simulated Discord, with a page to play it in. Nothing is kept."""

from bot.cli.demo.running import run_demo

__all__ = ["run_demo"]
