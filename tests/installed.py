"""The package as a host gets it: installed elsewhere, from the wheel and from git. ``python -m tests.installed``."""

import asyncio
import json
import random
import subprocess
import sys
import tempfile
import urllib.request
import venv
from functools import partial
from pathlib import Path

from PIL import Image

from rules import replay, write_record
from tests.loopback_discord import LoopbackDiscord
from tests.playing import random_move
from tests.process import BotProcess, begin, play_until, say

ROOT = Path(__file__).parent.parent


async def play(folder, python):
    async with LoopbackDiscord() as server, BotProcess(server, folder, python, CAROLUS_THINK_SECONDS="0.05") as bot:
        await bot.start()
        (channel,) = server.channel_ids
        assert (await say(server, channel, "alice", "help"))["attachments"]
        await begin(server, channel, rounds=3)
        record = await play_until(server, channel, partial(random_move, rng=random.Random(0)))
        assert await server.until(channel, lambda: "Game over" in server.history(channel)[-1]["content"], 20)
        assert server.history(channel)[-1]["attachments"]
        reply = await server.slash(channel, "carolus analysis")  # This one needs a second process.
        assert await server.until(channel, lambda: reply.message["attachments"], 60)
        assert await bot.stop() == 0
    return record


def open_demo(programs, folder):
    """The page's files are data, which a package can lack though every module is there."""
    with subprocess.Popen([programs / "carolus", "demo", "--no-browser"], cwd=folder, stdout=subprocess.PIPE) as demo:
        try:
            url = demo.stdout.readline().decode().split()[-1]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            for file in (ROOT / "data" / "demo").iterdir():
                assert fetch(url + file.name).read().decode() == file.read_text(encoding="utf-8")
            assert json.load(fetch(f"{url}page"))["messages"][0]["files"]
        finally:
            demo.terminate()
    assert demo.returncode == 0


def check(source, folder):
    venv.create(folder / "env", with_pip=True)
    programs, run = folder / "env" / "bin", partial(subprocess.run, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    install = [programs / "pip", "install", "-q", "--disable-pip-version-check", "-c", ROOT / "constraints.txt"]
    run([*install, source])
    record = asyncio.run(play(folder, programs / "python"))
    (folder / "game.txt").write_text(write_record(record))
    run([programs / "carolus", "verify", "game.txt"])
    run([programs / "carolus", "replay", "game.txt", "--png", "."])
    with Image.open(folder / "game.png") as picture:
        assert picture.width >= 1000
    run([*install, "carolus-magnus-bot[demo]"])
    open_demo(programs, folder)
    print(
        f"From {source}: played {len(record.plays)} moves to an ending by {replay(record).result.reason}, and drew it"
    )


def main():
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        subprocess.run([sys.executable, "-m", "build", "--quiet", "--wheel", "--outdir", top, ROOT], check=True)
        check(next(top.glob("*.whl")), top / "wheel")
        check(f"git+{ROOT.as_uri()}", top / "git")


if __name__ == "__main__":
    main()
