"""A public message, and whom it may notify."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ui.messages.screens import Screen
from bot.ui.wording.markup import mention
from bot.values.rows import Person, User


@dataclass(frozen=True, slots=True)
class Letter:
    screen: Screen
    pings: Sequence[User] = ()
    asleep: Sequence[User] = ()
    """Those who are addressed, but away or in their quiet hours."""
    direct: Screen | None = None
    """What to send by direct message instead, if that can be done."""
    direct_nonce: str | None = None
    """For a direct message that covers more than this post."""


def addressed(people: Sequence[Person], now: float, screen: Screen) -> Letter:
    return mentioning(people, [person for person in people if person.preferences.rest_at(now)], screen)


def mentioning(
    people: Sequence[Person], resting: Sequence[Person], screen: Screen, direct: Screen | None = None
) -> Letter:
    """The mentions that the screen lacks go first, or last if it opens with one: a lock screen shows the opening."""
    pings: list[User] = []
    asleep: list[User] = []
    for person in people:
        if person.user:
            (asleep if person in resting else pings).append(person.user)
    if lacking := " ".join(mention(user) for user in (*pings, *asleep) if mention(user) not in screen.text):
        text = f"{screen.text}\n{lacking}" if screen.text.startswith("<@") else f"{lacking} {screen.text}"
        screen = replace(screen, text=text)
    return Letter(screen, pings, asleep, direct)
