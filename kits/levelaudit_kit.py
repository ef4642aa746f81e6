"""The levelaudit kit for Python. It lets levelaudit play your levels by your game's own code.

Copy this file into your project as it is, write a subclass of `Rules`, and call `serve` with one.
It needs Python 3.9 or later.
"""

from __future__ import annotations

import copy
import json
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass
class Setup:
    """`id` and `file` are empty for a level that has been changed in memory."""

    id: str
    file: str
    helpers: int
    seed: int


class Rules(ABC):
    """A state must be plain JSON, of lists and dicts with text keys, and hold all that affects play.

    Equal states are searched once, so leave out a move counter or a clock that doesn't affect play, or else give a
    `key`. Keep your random number generator in the state, and start it from `setup.seed`.

    If your game can't save its state, set `replay`. A state can then be any object: the kit loads the level again and
    replays the moves whenever it needs one. That is slower, and needs a `key`.
    """

    helpers = 0
    """The most helpers that the game has."""
    replay = False

    @abstractmethod
    def load(self, level: Any, setup: Setup) -> Any:
        """The state before the first move."""

    @abstractmethod
    def moves(self, state: Any) -> Iterable[Any]:
        """Every legal move, each as a text or other JSON. With none, it is lost."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """Change the state, which is a copy, or return a new one. Return False if the move turns out to be illegal."""

    @abstractmethod
    def won(self, state: Any) -> bool:
        """Whether the level is won."""

    def key(self, state: Any) -> Any:
        """JSON that is equal only for states that play alike."""
        return None

    def estimate(self, state: Any) -> float | None:
        """About how many moves are left. It may be wrong."""
        return None

    def lower_bound(self, state: Any) -> int | None:
        """No win is shorter. If this is ever too high, a proof can be false."""
        return None

    def rows(self, state: Any) -> list[str] | None:
        """A drawing, with a character for each cell."""
        return None

    def edits(self, level: Any) -> Iterable[tuple[str, Any]]:
        """The small changes that `fix` may make: each in words, with the level or the fields that it changes."""
        return []


class _Engine:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.started: dict[str, Any] = {}

    def load(self) -> Any:
        setup = Setup(*(self.started[name] for name in ("id", "file", "helpers", "seed")))
        return self.rules.load(copy.deepcopy(self.started["level"]), setup)

    def after(self, state: Any, move: Any) -> Any:
        """None if the move is illegal."""
        result = self.rules.play(state, move)
        if result is False:
            return None
        return state if result is None or result is True else result

    def restore(self, text: str) -> Any:
        """Makes a state anew from what was sent for it."""
        if not self.rules.replay:
            return json.loads(text)
        state = self.load()
        for move in json.loads(text):
            state = self.after(state, move)
            if state is None:
                raise ValueError(f"The move {move} was legal before, and now isn't.")
        return state

    def tell(self, state: Any, played: list[Any], is_shown: bool) -> dict[str, Any]:
        rules = self.rules
        key = rules.key(state)
        if rules.replay and key is None:
            raise ValueError("With replay = True, the rules need a key.")
        if is_shown and not rules.replay and json.loads(json.dumps(state)) != state:
            raise ValueError("The state changes when it is saved as JSON. Use lists and text keys, or set replay.")
        extras = {
            # A game that has one state for all its plays is about to change it.
            "key": copy.deepcopy(key) if rules.replay else key,
            "estimate": rules.estimate(state),
            "lower_bound": rules.lower_bound(state),
            "rows": rules.rows(state) if is_shown else None,
        }
        told = {"state": played if rules.replay else state, "won": bool(rules.won(state))}
        return told | {name: value for name, value in extras.items() if value is not None}

    def expand(self, sent: Any, is_shown: bool) -> list[dict[str, Any]]:
        text = json.dumps(sent)
        children = []
        for move in list(self.rules.moves(self.restore(text))):
            state = self.after(self.restore(text), move)
            if state is not None:
                children.append({"move": move} | self.tell(state, [*sent, move] if self.rules.replay else [], is_shown))
        return children

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        kind = request["type"]
        if kind == "hello":
            return {"type": "ready", "protocol": 2, "helpers": self.rules.helpers, "replays": self.rules.replay}
        if kind == "start":
            self.started = request
            return self.tell(self.load(), [], True)
        if kind == "expand":
            return {"next": [self.expand(sent, request.get("rows", False)) for sent in request["states"]]}
        if kind == "edits":
            edits = self.rules.edits(copy.deepcopy(self.started["level"]))
            return {"edits": [{"what": what, "level": level} for what, level in edits]}
        return {"error": f"these rules have no {kind}"}


def serve(rules: Rules) -> None:
    """Answers levelaudit until it is done. From then on, `print` goes to standard error."""
    answers, sys.stdout = sys.stdout, sys.stderr
    engine = _Engine(rules)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        envelope = {"request": request.get("request")}
        try:
            answer = json.dumps(envelope | engine.reply(request), allow_nan=False)
        except Exception as error:  # noqa: BLE001 - whatever the game raises costs only this level
            place = traceback.extract_tb(error.__traceback__)[-1]
            report = f"{type(error).__name__}: {error}, at {place.filename}:{place.lineno}"
            answer = json.dumps(envelope | {"error": report})
        print(answer, file=answers, flush=True)
