"""``carolus demo`` in Chromium, at the width of a phone. ``CHROMIUM`` names the browser if it is not on the path."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import async_playwright, expect

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium, which is not installed")
expect.set_options(timeout=30_000)
NEXT_TAP = re.compile(r"Confirm|→ court|\d → |Disc \d|Play turn|Green$")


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
async def page(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(url)
        yield page
        await browser.close()


async def tap(page, button):
    """Tap, and wait until the bot's answer shows."""
    log = page.get_by_role("log")
    before = await log.text_content()
    await button.click()
    await expect(log).not_to_have_text(before)


async def view_as(page, name):
    viewer = page.get_by_role("combobox", name="Viewing as")
    if await viewer.locator("option:checked").text_content() == name:
        return
    async with page.expect_response(lambda response: response.request.method == "POST"):
        await viewer.select_option(label=name)
    await page.wait_for_timeout(700)  # The page redraws at its next poll.


async def test_two_players_go_from_a_new_game_through_two_rounds_by_tapping(page):
    posts, box = page.get_by_role("article"), page.get_by_role("textbox", name="Message")
    await box.press_sequentially("/carolus new")
    await page.get_by_role("option", name=re.compile("carolus new")).click()
    await page.get_by_role("button", name="Send").click()
    await expect(posts.last).to_contain_text("1 seat to fill")
    await view_as(page, "Pippin")
    await tap(page, page.get_by_role("button", name="Join", exact=True))

    for _ in range(80):
        summons = await posts.filter(has_text=re.compile(r"@\w+ .* as \w+ against")).last.text_content()
        if "round 3" in summons:
            break
        await view_as(page, re.search(r"@(\w+)", summons)[1])
        await tap(page, posts.last.get_by_role("button", name=NEXT_TAP).first)
    assert "round 3" in summons
    assert await posts.filter(has_text="The Emperor moved").filter(has=page.get_by_role("img")).count() >= 4
    picture = posts.last.get_by_role("img", name="Round 3")
    await picture.scroll_into_view_if_needed()
    await expect(picture).to_have_js_property("naturalWidth", 1050)
    assert (await picture.bounding_box())["width"] <= 390
