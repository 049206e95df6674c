"""``carolus demo`` in Chromium, on a phone and on a laptop. ``CHROMIUM`` names the browser if it is not on the path."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.browsing import NEXT_TAP, Visitor
from tests.playing import GAMES

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium, which is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]
# Even without a window, Chromium draws its address bar as a page of its own, which costs as much as the demo's page.
FLAGS = [
    "--disable-gpu",
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
]
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 720}
TERRITORY_F = re.compile(r"^F\b")


@pytest.fixture
def url():
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()
        assert demo.wait(30) == 0


@pytest.fixture
def viewport():
    return PHONE


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def you(browser, url, viewport):
    """The page may raise no error, and ask for nothing but the demo's own files."""
    async with await browser.new_page(viewport=viewport) as page:
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(url)
        await (visitor := Visitor(page)).settled()
        yield visitor
        assert (errors, [each for each in requests if not each.startswith(url)]) == ([], [])


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["390", "1280"])
async def test_a_newcomer_takes_the_tutorial_and_plays_in_a_thread_and_in_a_direct_message(you):
    """One test for them all, since starting the demo takes longer than any of them."""
    await take_lesson_four_with_a_wrong_answer(you)
    await play_in_a_thread_and_be_reminded(you)
    await play_the_computer_in_a_direct_message(you)
    await play_a_private_game_by_its_code(you)


async def take_lesson_four_with_a_wrong_answer(you):
    await expect(you.page.get_by_role("heading", name="Welcome")).to_be_in_viewport()
    await you.tap("Start")
    await you.tap("Show me")
    await you.type("/carolus learn tutorial")
    await you.pick("4. ")
    await you.pick(TERRITORY_F)
    await you.tap("Red → F")
    await you.tap("Start over")
    for answer, verdict, then in (("Blue → F", "❌", "Try again"), ("Red → F", "✅", "Next")):
        await expect(you.newest.get_by_role("combobox")).to_have_text("Place on a territory…")
        await you.pick(TERRITORY_F)
        for label in (answer, answer, answer, "Confirm"):
            await you.tap(label)
        await expect(you.newest).to_contain_text(verdict)
        await you.tap(then)
    await expect(you.newest).to_contain_text("5/10")


async def play_in_a_thread_and_be_reminded(you):
    await you.open_command("/carolus new")
    await you.sheet.get_by_label("invite", exact=True).select_option("Pippin")
    await you.sheet.get_by_label("thread", exact=True).select_option("True")
    await you.sheet.get_by_label("pace", exact=True).fill("2 days")
    await you.send()
    await you.become("Pippin")
    await expect(you.place("Adelheid").locator(".badge")).to_have_text("1")
    await you.click(you.messages.get_by_role("link", name="Adelheid"))
    await expect(you.place("Adelheid").locator(".badge")).to_have_count(0)
    await expect(you.newest).to_have_class(re.compile("pings"))
    await you.tap("Join")
    await you.play_until(" sent ")
    await you.become((await you.called())[0])
    await you.type("/carolus me reminders where: direct message")
    await you.let_a_day_pass()
    await expect(you.place("@Carolus").locator(".badge")).to_have_text("1")
    await you.go("@Carolus")
    await you.click(you.newest.get_by_role("link", name="Go to the game"))
    await expect(you.page.locator("#title")).to_contain_text("Adelheid")


async def play_the_computer_in_a_direct_message(you):
    await you.become("Gisela")
    await expect(you.page.locator("nav a")).to_have_text(["#piazza", "@Carolus"])
    await you.go("@Carolus")
    await you.type("/carolus new computer: easy")
    await you.play_until(" sent ")
    await you.become("Roland")
    await expect(you.page.locator("#title")).to_have_text("@Carolus")
    await expect(you.messages).to_have_count(0)


async def play_a_private_game_by_its_code(you):
    """Adelheid and Gisela share no server. Each plays in her own direct messages."""
    await you.become("Adelheid")
    await you.go("#carolus")
    if await (places := you.page.get_by_role("button", name="Places")).is_visible():
        await places.click()
    await you.click(you.page.get_by_role("button", name="Open a private game with a code"))
    lobby = you.messages.filter(has_text="Send the code")
    await expect(lobby).to_be_in_viewport()
    await expect(you.page.locator("#title")).to_have_text("@Carolus")
    code = re.search(r"\w{4}-\w{4}-\w{4}", await lobby.text_content())[0]
    await you.become("Gisela")
    await you.type("/carolus resign")  # Her game against the computer.
    await you.tap("Resign")
    await you.type(f"/carolus join code: {code.lower()}")
    await expect(you.messages.filter(has_text="Seats:").last).to_contain_text("Adelheid")
    moved = set()
    for name in ("Gisela", "Adelheid") * 20:
        await you.become(name)
        await you.type("/carolus board")
        if "take your turn" in (text := await you.newest.text_content()):
            break
        if "your move" in text.lower():
            await you.tap(NEXT_TAP)
            moved.add(name)
    assert ("take your turn" in text, moved) == (True, {"Gisela", "Adelheid"})
    await you.type("/carolus resign")
    await you.tap("Resign")
    await you.become("Adelheid" if name == "Gisela" else "Gisela")
    await expect(you.newest.get_by_role("button", name="Rematch")).to_be_in_viewport()


async def test_commands_take_every_kind_of_option_and_what_is_typed_stays_text(you):
    typed = '<b id="typed">x</b> & <img src=icon.svg>'
    await you.type(typed)
    await expect(you.newest.locator(".content")).to_have_text(typed)

    await you.type("</carolus me quiet:1>")
    await you.click(you.newest.get_by_role("button", name="/carolus me quiet"))
    await expect(you.sheet.get_by_role("heading")).to_have_text("/carolus me quiet")
    await you.sheet.get_by_role("button", name="Close").click()

    await you.type("/carolus learn puzzle")
    await expect(you.newest.locator(".content > *").first).to_be_in_viewport(ratio=1)
    assert (await you.newest.get_by_role("img").bounding_box())["width"] >= 370

    await you.type("/carolus new players: many")
    await expect(you.page.get_by_role("alert")).to_contain_text("“players” must be")
    await expect(you.page.get_by_role("textbox", name="Message")).to_have_value("/carolus new players: many")

    await you.open_command("/carolus import")
    await you.sheet.get_by_label("record").set_input_files(GAMES / "midgame-2-players.txt")
    await you.send()
    await you.become("Pippin")
    await you.tap("Join")
    await you.become((await you.called())[0])
    await you.type("/carolus export")
    async with you.page.expect_download() as download:
        await you.newest.get_by_role("link").click()
    assert "board:" in (await (await download.value).path()).read_text()

    await you.type("/carolus learn sandbox")
    await you.tap("Note")
    await you.sheet.get_by_role("textbox").fill(typed)
    await you.send()
    await expect(you.sheet).to_have_count(0)
    await expect(you.newest).to_contain_text(typed)
    await expect(you.page.locator("#typed")).to_have_count(0)

    await you.become("Berta")
    await you.open_command("/carolus-admin settings")
    await you.sheet.get_by_label("daily_puzzle", exact=True).select_option("club")
    await you.sheet.get_by_label("pace", exact=True).fill("3")
    await you.sheet.get_by_role("option", name="3 days").click()
    await you.send()
    await expect(you.newest).to_contain_text("3 days")
    await you.click(you.newest.get_by_role("link", name="#club").last)
    await you.let_a_day_pass()
    await expect(you.newest).to_contain_text("puzzle", ignore_case=True)
    await expect(you.newest.get_by_role("img")).to_be_in_viewport()
