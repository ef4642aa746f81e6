"""A whole game: slide over the ice until a wall stops you, and pick up every gem on the way."""

from typing import Any

from levelaudit_kit import Rules, Setup, serve

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

State = dict[str, Any]


def is_open(state: State, move: str) -> bool:
    row: int = state["row"] + STEPS[move][0]
    column: int = state["column"] + STEPS[move][1]
    rows: list[str] = state["map"]
    return 0 <= row < len(rows) and 0 <= column < len(rows[row]) and rows[row][column] != "#"


def with_tile(state: State, tile: str) -> list[str]:
    rows, row, column = list(state["map"]), state["row"], state["column"]
    rows[row] = rows[row][:column] + tile + rows[row][column + 1 :]
    return rows


class Ice(Rules):
    def load(self, level: dict[str, list[str]], setup: Setup) -> State:
        row = next(index for index, line in enumerate(level["map"]) if "@" in line)
        column = level["map"][row].index("@")
        return {"map": [line.replace("@", ".") for line in level["map"]], "row": row, "column": column}

    def moves(self, state: State) -> list[str]:
        return [move for move in STEPS if is_open(state, move)]

    def play(self, state: State, move: str) -> None:
        while is_open(state, move):
            state["row"] += STEPS[move][0]
            state["column"] += STEPS[move][1]
            state["map"] = with_tile(state, ".")

    def won(self, state: State) -> bool:
        return "*" not in "".join(state["map"])

    def rows(self, state: State) -> list[str]:
        return with_tile(state, "@")


if __name__ == "__main__":
    serve(Ice())
