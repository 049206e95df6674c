"""Wires sandboxes, notes and suggestions into the bot."""

from bot.feature import Feature
from bot.features.study.store import study
from bot.features.study.ui import commands, notes, sandbox, study_refusals, suggesting
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import WithForm
from bot.ui.messages.button_ids import Action

FEATURE = Feature(
    commands=[commands.Study],
    buttons={
        Action.TRY: sandbox.press_try,
        Action.SANDBOX: sandbox.press_within,
        Action.FRESH: sandbox.press_fresh,
        Action.SUGGEST: suggesting.press_suggest,
        Action.NOTED: notes.press_noted,
        Action.NOTE: WithForm(notes.form),
    },
    additions=Additions(
        refusals=[study_refusals.words], to_board=[notes.offered], to_panel=[suggesting.offered, notes.offered]
    ),
    personal=study.PERSONAL,
)
