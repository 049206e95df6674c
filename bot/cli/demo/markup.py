"""Discord's markup as HTML. Whatever is not markup is escaped, so nobody's text can become a part of the page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape
from typing import Any

from babel.dates import format_timedelta
from markdown_it import MarkdownIt
from markdown_it.token import Token

_CODE_BLOCK = re.compile(r"```(?:\w*\n)?(.+?)\n?```\n?", re.DOTALL)
_LINE_STYLES = {
    "-# ": "small",
    "> ": "quote",
    "- ": "item",
    "* ": "item",
    "# ": "title",
    "## ": "title",
    "### ": "title",
}
_SPECIAL = re.compile(
    r"<@!?(?P<user>\d{1,20})>|<#(?P<place>\d{1,20})>|</(?P<command>[\w -]+):\d+>"
    r"|<t:(?P<time>\d{1,11})(?::(?P<style>[tTdDfFR]))?>|<(?P<bracketed>https?://[^\s<>]+)>"
    r"|(?P<url>https?://[^\s<>]*[^\s<>.,:;!?)])"
)
_PLACE_LINK = re.compile(r"https://discord\.com/channels/(?:@me|\d+)/(\d{1,20})(?:/\d+)?")
_DAY = "{0.day} {0:%B %Y}"
_TIME_STYLES = {
    "t": "{0:%H:%M}",
    "T": "{0:%H:%M:%S}",
    "d": "{0:%d/%m/%Y}",
    "D": _DAY,
    "f": _DAY + " {0:%H:%M}",
    "F": "{0:%A}, " + _DAY + " {0:%H:%M}",
}


def address(url: str) -> str:
    """A link to one of Discord's places leads to that place in the page."""
    if place := _PLACE_LINK.fullmatch(url):
        return f"#{place[1]}"
    return url if url.startswith(("https://", "http://")) else "#"


@dataclass(frozen=True, slots=True)
class Markup:
    users: Mapping[int, str]
    places: Mapping[int, str]
    now: datetime
    """In the reader's time zone."""

    def html(self, content: str) -> str:
        """Discord, unlike Markdown, keeps every line break, and ends a quote with its line."""
        parts = _CODE_BLOCK.split(content)
        return "".join(
            f"<pre>{escape(part)}</pre>" if index % 2 else "".join(map(self._line, part.splitlines()))
            for index, part in enumerate(parts)
        )

    def text(self, text: str) -> str:
        parts, done = [], 0
        for found in _SPECIAL.finditer(text):
            parts += [escape(text[done : found.start()]), self._special(found)]
            done = found.end()
        return "".join([*parts, escape(text[done:])])

    def _line(self, line: str) -> str:
        for mark, style in _LINE_STYLES.items():
            if line.startswith(mark):
                return f'<div class="{style}">{_INLINE.renderInline(line.removeprefix(mark), {"markup": self})}</div>'
        return f"<div>{_INLINE.renderInline(line, {'markup': self})}</div>"

    def _special(self, found: re.Match[str]) -> str:
        if found["user"]:
            return f'<span class="mention">@{escape(self.users.get(int(found["user"]), "unknown-user"))}</span>'
        if found["place"]:
            return self._place(int(found["place"]))
        if found["command"]:
            return f'<button class="mention" data-command="{found["command"]}">/{found["command"]}</button>'
        if found["time"]:
            return f"<time>{self._time(int(found['time']), found['style'] or 'f')}</time>"
        url = found["url"] or found["bracketed"]
        if place := _PLACE_LINK.fullmatch(url):
            return self._place(int(place[1]))
        return f'<a href="{escape(url)}">{escape(url)}</a>'

    def _place(self, place: int) -> str:
        return f'<a class="mention" href="#{place}">{escape(self.places.get(place, "#unknown"))}</a>'

    def _time(self, seconds: int, style: str) -> str:
        then = datetime.fromtimestamp(seconds, self.now.tzinfo)
        if style != "R":
            return _TIME_STYLES[style].format(then)
        if abs((then - self.now).total_seconds()) < 60:
            return "now"
        return format_timedelta(then - self.now, add_direction=True, locale="en")


def _text(_: Any, tokens: Sequence[Token], index: int, __: Any, env: dict[str, Markup]) -> str:
    return env["markup"].text(tokens[index].content)


def _escaped(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return escape(tokens[index].content)


def _link(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return f'<a href="{escape(address(str(tokens[index].attrs["href"])))}">'


# Without `text_join`, an escaped character stays a token of its own, and so cannot be a part of a mention.
_INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link", "strikethrough"]).disable("text_join")
_INLINE.add_render_rule("text", _text)
_INLINE.add_render_rule("text_special", _escaped)
_INLINE.add_render_rule("link_open", _link)
