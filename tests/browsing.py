"""Someone at the demo's page. Each step waits until the bot has answered, and the page shows it."""

import re

from playwright.async_api import expect

expect.set_options(timeout=30_000)
NEXT_TAP = re.compile(r"Confirm|→ court|\d → |Disc \d|Play turn|Green(:|$)")
SETTLED = """async () => {
    while (document.body.ariaBusy !== "false") await new Promise((resume) => setTimeout(resume, 10));
}"""
# What is wrong with how the newest message is shown, if anything.
FAULTS = """async () => {
    const newest = document.querySelector("article:last-child"), faults = [];
    if (!newest) return faults;
    const room = document.querySelector("#timeline").getBoundingClientRect();
    const box = (selector) => newest.querySelector(selector)?.getBoundingClientRect();
    const [whole, picture, buttons] = [newest.getBoundingClientRect(), box(".picture"), box(".row")];
    await newest.querySelector(".picture")?.decode();
    if (whole.bottom > room.bottom + 1 || whole.bottom < room.top) faults.push("its end is out of view");
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
    if (picture && picture.width < (innerWidth < 900 ? innerWidth - 20 : 340)) faults.push("the picture is shrunk");
    if (picture && buttons && buttons.top < picture.bottom) faults.push("the buttons are not below the picture");
    return faults;
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.sheet = page, page.get_by_role("dialog")
        self.messages = page.locator("article")
        self.newest = self.messages.last

    async def settled(self):
        await self.page.evaluate(SETTLED)

    async def click(self, control):
        await control.click()
        await self.settled()

    async def tap(self, label):
        """A button of the newest message. The answer must come into view."""
        await self.click(self.newest.get_by_role("button", name=label).first)
        assert (await self.page.locator("#notice").text_content(), await self.page.evaluate(FAULTS)) == ("", [])

    async def pick(self, label):
        await self.newest.get_by_role("combobox").click()
        await self.click(self.sheet.get_by_role("option", name=label))

    async def type(self, line):
        box = self.page.get_by_role("textbox", name="Message")
        await box.fill(line)
        await box.press("Enter")
        await self.settled()

    async def open_command(self, name):
        await self.page.get_by_role("textbox", name="Message").fill(name)
        await self.click(self.page.get_by_role("option", name=name))

    async def send(self):
        await self.click(self.sheet.get_by_role("button", name="Send"))

    async def become(self, name):
        """From one member's direct messages, this leads to the other's."""
        if await self.page.locator("#member").get_attribute("aria-label") != f"You are {name}":
            await self.page.locator("#member").click()
            await self.click(self.sheet.get_by_role("option", name=name))

    def place(self, title):
        return self.page.locator("nav a", has_text=title)

    async def go(self, title):
        if await (places := self.page.get_by_role("button", name="Places")).is_visible():
            await places.click()
        await self.click(self.place(title))

    async def let_a_day_pass(self):
        await self.click(self.page.get_by_role("button", name="Let a day pass"))

    async def called(self):
        """Whom the latest turn post calls, and its words."""
        post = self.page.locator("article:not(.private)", has=self.page.locator(".picture")).last
        text = await post.locator(".content").text_content()
        return (found := re.search(r"@(\w+)", text)) and found[1], text

    async def play_until(self, words):
        """Tap on, as whoever is called, until a turn post has these words."""
        for _ in range(60):
            name, text = await self.called()
            if words in text.lower():
                return
            if name:
                await self.become(name)
            await self.tap(NEXT_TAP)
        raise AssertionError(f"No post says {words}")
