from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.demo.markup import Markup
from bot.ui.wording.markup import plain

NOW = datetime(2027, 3, 5, 9, 30, tzinfo=UTC)
SOON = int(NOW.timestamp()) + 2 * 86400
MARKUP = Markup({1: "<Ada>"}, {2: "#a&b"}, NOW)


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("content", "html"),
    [
        ("**a** *b* `<@1>`", "<strong>a</strong> <em>b</em> <code>&lt;@1&gt;</code>"),
        ("<@1>", '<span class="mention">@&lt;Ada&gt;</span>'),
        (r"\<@1> &amp;", "&lt;@1&gt; &amp;amp;"),
        ("<#2>", '<a class="mention" href="#2">#a&amp;b</a>'),
        ("https://discord.com/channels/@me/2.", '<a class="mention" href="#2">#a&amp;b</a>.'),
        ("[game](<https://discord.com/channels/7/2>)", '<a href="#2">game</a>'),
        ("</carolus me quiet:9>", '<button class="mention" data-command="carolus me quiet">/carolus me quiet</button>'),
        (f"<t:{SOON}:R>", "<time>in 2 days</time>"),
        (f"<t:{SOON}:t>", "<time>09:30</time>"),
        (f"<t:{SOON}>", "<time>7 March 2027 09:30</time>"),
        (f"<t:{SOON}:F>", "<time>Sunday, 7 March 2027 09:30</time>"),
    ],
)
def test_a_line(content, html):
    assert MARKUP.html(content) == f"<div>{html}</div>"


def test_a_quote_and_small_text_end_with_their_lines_and_a_code_block_keeps_its_own():
    assert MARKUP.html("> a\nb\n\n-# c\n```\n1  *2*\n3\n```\nd") == (
        '<div class="quote">a</div><div>b</div><div></div><div class="small">c</div><pre>1  *2*\n3</pre><div>d</div>'
    )


PIECES = [
    *"<>\"'&*_`\\[]() \n",
    *("```", "-# ", "<@1>", "</", ":9>", "<t:", "99999999999", "https://a.example/", "[a](", "mailto:a", "<i>", "a=b"),
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_text_becomes_an_element_or_an_attribute_of_its_own(content):
    for tag, attributes in Read(MARKUP.html(content)).tags:
        assert tag in {"a", "button", "code", "div", "em", "pre", "s", "span", "strong", "time"}
        assert attributes.keys() <= {"class", "data-command", "href"}
        assert attributes.get("href", "#").startswith(("#", "https://"))


@pytest.mark.parametrize("name", ["*a*_b_", "`a`", "[a](b)", "<i>a</i>", "~~a~~", "a\\b", "-# a"])
def test_a_name_that_the_bot_has_escaped_reads_as_it_was_written(name):
    read = Read(MARKUP.html(plain(name)))
    assert (read.text.replace("\u200b", ""), read.tags) == (name, [("div", {})])
