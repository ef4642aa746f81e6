# A whole game: slide over the ice until a wall stops you, and pick up every gem on the way.
extends "levelaudit_kit.gd"

const STEPS = {"up": [-1, 0], "down": [1, 0], "left": [0, -1], "right": [0, 1]}


func load_level(level, _setup: Dictionary):
	var state: Dictionary = {"map": [], "row": 0, "column": 0}
	for line in level.map:
		if "@" in line:
			state.row = state.map.size()
			state.column = line.find("@")
		state.map.append(line.replace("@", "."))
	return state if "@" in str(level.map) else null


func moves(state):
	var legal: Array = []
	for move in ["up", "down", "left", "right"]:
		if is_open(state, move):
			legal.append(move)
	return legal


func play(state, move):
	while is_open(state, move):
		state.row += STEPS[move][0]
		state.column += STEPS[move][1]
		state.map = with_tile(state, ".")
	return state


func won(state):
	return not "*" in str(state.map)


func rows(state):
	return with_tile(state, "@")


func is_open(state: Dictionary, move: String) -> bool:
	var row: int = state.row + STEPS[move][0]
	var column: int = state.column + STEPS[move][1]
	if row < 0 or row >= state.map.size() or column < 0 or column >= state.map[row].length():
		return false
	return state.map[row][column] != "#"


func with_tile(state: Dictionary, tile: String) -> Array:
	var map: Array = state.map.duplicate()
	var line: String = map[state.row]
	map[state.row] = line.left(state.column) + tile + line.substr(state.column + 1, line.length())
	return map
