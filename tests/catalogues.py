"""Keeps the catalogues in step with the source: ``python -m tests.catalogues data/locales/de/messages.po``.

That file, which need not exist, gains a blank entry for each message that its language lacks, and loses those that the
source no longer has. Then whatever is still to be put right is listed. Without a file, nothing is changed.
"""

import argparse
import ast
import re
from dataclasses import dataclass, field
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from discord.app_commands import TranslationContextLocation as Part

from bot.app import FEATURES
from bot.feature import command_groups
from bot.features.tutorial.model import LESSONS
from bot.features.tutorial.ui import help_pages
from bot.ui.commands import tree
from render.guide import PAGES
from render.words.catalogues import as_forms

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "data" / "locales"
PACKAGES = ("bot", "render", "rules")
LITERALS = {"say": 1, "phrase": 1, "say_as": 2, "plural": 2, "plural_phrase": 2}
"""The functions that word a message, and how many of their first arguments are its text."""


@dataclass
class Wanted:
    forms: tuple[str, ...]
    files: set[str] = field(default_factory=set)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def calls_in(source):
    """Each call that words a message. Babel's own extractor would miss those inside an f-string on Python 3.11."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.args:
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            if name in LITERALS:
                yield name, node


def read_source(source, file):
    """The ``(context, forms)`` of a module's messages, and what is wrong with how it asks for them."""
    found, faults = [], []
    for name, call in sorted(calls_in(source), key=lambda found: found[1].lineno):
        texts = call.args[: LITERALS[name]]
        if not all(isinstance(text, ast.Constant) for text in texts):
            faults.append(f"{file}:{call.lineno}: the text of {name}() is not a literal")
            continue
        forms = tuple(text.value for text in texts)
        context, forms = (forms[0], forms[1:]) if name == "say_as" else (None, forms)
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if len(forms) > 1 else set())
        if None not in given and (lacking := set().union(*map(placeholders, forms)) - given):
            faults.append(f"{file}:{call.lineno}: no value is given for {sorted(lacking)}")
        found.append((context, forms))
    return found, faults


def extract():
    """Every message by its context and English, and the faults in the source."""
    wanted, faults = {}, []

    def want(context, forms, file):
        entry = wanted.setdefault((context, forms[0]), Wanted(forms))
        entry.files.add(file)
        if entry.forms != forms:
            faults.append(f"{file}: {forms[0]!r} has another plural, or none, elsewhere")

    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        file = path.relative_to(ROOT).as_posix()
        found, more = read_source(path.read_text(encoding="utf-8"), file)
        faults += more
        for context, forms in found:
            want(context, forms, file)
    for page in PAGES:
        for text in page.texts():
            want(None, (text,), "data/guide/pages.toml")
    for text in (text for lesson in LESSONS for text in lesson.texts()):
        want(None, (text,), "data/tutorial/lessons.toml")
    for text in help_pages.PLAYING.texts():
        want(None, (text,), "data/guide/playing.md")
    for text in help_pages.ERIANTYS.texts():
        want(None, (text,), "data/guide/eriantys.md")
    for text in help_pages.COMMANDS.texts():
        want(None, (text,), "data/commands.md")
    for part, text in (found for group in command_groups(None, FEATURES) for found in texts_of(group)):
        if context := tree.context_of(part, text):
            want(context, (text,), "bot/ui/commands/tree.py")
    return wanted, faults


def texts_of(command):
    """What Discord shows of a command, or of a group and its commands, apart from their names."""
    yield Part.command_description, command.description
    for child in getattr(command, "commands", ()):
        yield from texts_of(child)
    for option in getattr(command, "parameters", ()):
        yield Part.parameter_name, option.display_name
        yield Part.parameter_description, option.description
        yield from ((Part.choice_name, choice.name) for choice in option.choices)


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(folder):
    """Each entry of a language's files, as its file, key and message."""
    for path in sorted(folder.glob("*.po")):
        yield from ((path, (m.context, as_forms(m.id)[0]), m) for m in read(path) if m.id)


def faults_in(folder, wanted):
    """What a language's catalogue lacks, has too much, or gets wrong."""
    faults, seen = [], {}
    for path, key, message in entries(folder):
        where, forms = f"{folder.name}/{path.name}", as_forms(message.string)
        if key not in wanted or wanted[key].forms != as_forms(message.id):
            faults.append(f"{where}: obsolete: {key[1]!r}")
        elif not all(forms) or message.fuzzy:
            faults.append(f"{where}: not translated: {key[1]!r}")
        elif not same_placeholders(wanted[key].forms, forms):
            faults.append(f"{where}: the placeholders differ: {key[1]!r}")
        elif seen.get(key, forms) != forms:
            faults.append(f"{where}: translated otherwise in another file: {key[1]!r}")
        seen[key] = forms
    return faults + [f"{folder.name}: missing: {key[1]!r}" for key in wanted if key not in seen]


def same_placeholders(english, translated):
    """A plural's form may spell its count out, as in "one crown"."""
    optional = {"n"} if len(english) > 1 else set()
    due = set().union(*map(placeholders, english)) - optional
    try:
        return all(placeholders(form) - optional == due for form in translated)
    except ValueError:  # A stray brace.
        return False


def update(path, wanted):
    """Rewrite one file with the messages that it has and the source still wants, and those that no file has."""
    elsewhere = {key for file, key, _ in entries(path.parent) if file != path}
    had = {key: message for file, key, message in entries(path.parent) if file == path}
    catalog = Catalog(path.parent.name, header_comment="", project="Carolus Magnus", fuzzy=False)
    for key, entry in sorted(wanted.items(), key=lambda item: min(item[1].files)):
        if key in elsewhere:
            continue
        plural = len(entry.forms) > 1
        new = catalog.add(entry.forms if plural else key[1], context=key[0])
        new.locations = [(file, None) for file in sorted(entry.files)]
        if (old := had.get(key)) and old.pluralizable == plural:
            new.string, new.user_comments, new.flags = old.string, old.user_comments, old.flags
        new.flags -= {"python-format", "python-brace-format"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=120)
    # Without dates and the like, the file changes only when a message does.
    noise = r'(?m)^"(Project-Id|Report-Msgid|POT?-\w+-Date|Last-Translator|Language-Team|Generated-By).*\n'
    path.write_text(re.sub(noise, "", path.read_text(encoding="utf-8")).strip() + "\n", encoding="utf-8")


def unmarked(text):
    """The words of a text in the pseudo-language that did not come through the catalogue."""
    while (less := re.sub(r"‹[^‹›]*›", " ", text)) != text:
        text = less
    return re.findall(r"[^\W\d_]{2,}", text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a .po file in data/locales/<language>/")
    file = parser.parse_args().file
    wanted, faults = extract()
    if file:
        if file.suffix != ".po" or file.resolve().parent.parent != LOCALES.resolve():
            parser.error("the file must be data/locales/<language>/<name>.po")
        update(file, wanted)
    faults += [fault for folder in sorted(LOCALES.iterdir()) for fault in faults_in(folder, wanted)]
    print("\n".join(faults) or f"All {len(wanted)} messages are translated.")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
