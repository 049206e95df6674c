"""Wires sandboxes, notes and suggestions into the bot."""

from bot.feature import Feature
from bot.features.study import store
from bot.features.study.ui import commands, notes, prepared, sandbox, study_buttons, study_refusals, suggesting
from bot.features.study.ui.actions import StudyAction
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import WithForm

FEATURE = Feature(
    commands=[commands.Study],
    buttons={
        StudyAction.TRY: sandbox.press_try,
        StudyAction.SANDBOX: sandbox.press_within,
        StudyAction.FRESH: sandbox.press_fresh,
        StudyAction.SUGGEST: suggesting.press_suggest,
        StudyAction.NOTED: notes.press_noted,
        StudyAction.NOTE: WithForm(notes.form),
    },
    additions=Additions(
        refusals=[study_refusals.words],
        to_post=[study_buttons.under_post],
        to_board=[notes.offered],
        to_panel=[suggesting.offered, prepared.offered, notes.on_panel],
    ),
    personal=store.PERSONAL,
)
