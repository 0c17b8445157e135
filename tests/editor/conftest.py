"""Keeps the editor's tests fast. Nearly all of their time is spent in Textual."""

import asyncio
import gc

import pytest

from tests.support import WHOLE_SWEEPS

_IDLE_TURNS = 3


async def _wait_until_idle(*_):
    """Return once the event loop has had nothing else to run for a few turns."""
    loop = asyncio.get_running_loop()
    idle_turns = 0
    while idle_turns < _IDLE_TURNS:
        await asyncio.sleep(0)
        idle_turns = 0 if loop._ready else idle_turns + 1


@pytest.fixture(autouse=True)
def _no_sleeping(monkeypatch):
    """Spare the pilot's sleeps.

    Twice after every key, Textual sleeps until the process seems to use no CPU, for up to a second.
    Where the CPU clock is coarse or the machine is busy, that is most of a test's time.
    """
    monkeypatch.setattr("textual.app.wait_for_idle", _wait_until_idle)
    monkeypatch.setattr("textual.pilot.wait_for_idle", _wait_until_idle)


@pytest.fixture(autouse=True)
def _no_garbage_collection():
    """Textual makes so many objects that collecting them takes a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    yield
    if was_enabled:
        gc.enable()


@pytest.fixture(autouse=True)
def _no_unread_drawing(monkeypatch):
    """Outside CI, draw the screen only when a test reads it, and leave the footer empty.

    The footer mounts a widget for each of its keys whenever the focus moves.
    """
    if WHOLE_SWEEPS:
        return
    monkeypatch.setattr("textual._compositor.Compositor.render_update", _do_nothing)
    monkeypatch.setattr("textual.widgets.Footer.bindings_changed", _do_nothing)


def _do_nothing(*_arguments, **_keywords):
    pass
