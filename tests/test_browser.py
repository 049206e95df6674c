"""``carolus demo`` in Chromium, on a phone and on a laptop. ``CHROMIUM`` names the browser if it is not on the path."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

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
expect.set_options(timeout=30_000)
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 720}
# The page's security policy rules out ``wait_for_function``.
AWAIT_ANSWER = """async (before) => {
    const log = document.querySelector("[role=log]");
    const newestIsInView = () => {
        const newest = [...log.querySelectorAll("article")].at(-1);
        const room = log.getBoundingClientRect(), box = newest.getBoundingClientRect();
        const all = (selector, test) => [...newest.querySelectorAll(selector)].every(test);
        return box.top >= room.top - 1 && box.bottom <= Math.min(room.bottom, innerHeight) + 1
            && all(".message-attachments", (files) => files.querySelector("img")?.naturalWidth)
            && all("img, .message-components", (part) => part.getBoundingClientRect().right <= innerWidth);
    };
    for (let look = 0, seen = 0; look < 600; look++) {
        seen = log.textContent !== before && newestIsInView() ? seen + 1 : 0;
        if (seen === 3) return;
        await new Promise((resume) => setTimeout(resume, 50));
    }
    throw new Error(log.textContent === before ? "nothing changed" : "the newest message is not wholly in view");
}"""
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
def viewport():
    return PHONE


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, url, viewport):
    async with await browser.new_page(viewport=viewport) as page:
        await page.goto(url)
        yield page


async def newest_is_in_view(page, once_changed_from=None):
    """The whole of it, with no scrolling. It must also stay there."""
    await page.evaluate(AWAIT_ANSWER, once_changed_from)


async def tap(page, button):
    """Tap, and wait until the bot's answer shows."""
    before = await page.locator("[role=log]").text_content()
    await button.click()
    await newest_is_in_view(page, before)


async def open_menu(page, menu):
    """Opening one rebuilds the pictures. If that moves the menu, the page may close it again."""
    place = await menu.bounding_box()
    await menu.click()
    await newest_is_in_view(page)
    assert (await menu.get_attribute("aria-expanded"), await menu.bounding_box()) == ("true", place)


async def view_as(page, name):
    viewer = page.get_by_role("combobox", name="Viewing as")
    if await viewer.locator("option:checked").text_content() != name:
        await viewer.select_option(label=name)
        await expect(page.locator("#action-status")).not_to_contain_text("…")  # "Switching viewer…", "Loading preview…"


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["390", "1280"])
async def test_the_tutorial_comes_first_and_leads_to_a_game_with_every_answer_in_view(page):
    newest = page.get_by_role("article").last
    await expect(newest.locator(".message-components").get_by_role("button").first).to_contain_text("Tutorial")
    await newest_is_in_view(page)
    for label in ("Tutorial", "Start", "Red → court", "Show me"):
        await tap(page, newest.get_by_role("button", name=label))
    await tap(page, page.get_by_role("article").first.get_by_role("button", name="Tutorial"))
    await open_menu(page, newest.get_by_role("combobox"))
    await tap(page, page.get_by_role("option", name="10. "))
    for label in ("3 → E", "Confirm", "Next", "Play the easy computer"):
        await tap(page, newest.get_by_role("button", name=label))
    for _ in range(20):
        await tap(page, newest.get_by_role("button", name=NEXT_TAP).first)
        if await page.get_by_role("article").filter(has_text="Adelheid rolled").count():
            break
    await expect(page.get_by_role("log")).to_contain_text("Adelheid rolled")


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
