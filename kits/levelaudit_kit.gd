# The levelaudit kit for GDScript. It lets levelaudit play your levels by your game's own code.
# Copy this file into your project as it is, extend it, and write the first four functions.
# It is written for Godot 4.4 and later. It also runs in Godot 3, on Linux and macOS.
#
# A state must be plain JSON: arrays, dictionaries with text keys, texts and numbers. It must hold
# all that affects play. Equal states are searched once, so leave out a move counter or a clock that
# doesn't affect play, or else write `key`. Keep your random number generator in the state.
#
# If your game can't save its state, have `replay` return true. A state can then be any object: the
# kit loads the level again and replays the moves whenever it needs one. That is slower, and needs
# a `key`.
#
# Use `printerr` for your logs, since `print` would garble the answers. Godot goes on after an error
# in a script, and the kit notices only one that makes a function below return nothing.
extends SceneTree

const LONGEST_READ = 1 << 16

var _is_godot_3: bool = Engine.get_version_info().major == 3
var _json: Object
var _started: Dictionary
var _fault: String


# The state before the first move. `setup` has id, file, helpers and seed. The first two are empty
# for a level that has been changed in memory.
func load_level(_level, _setup: Dictionary):
	return null


# An array of every legal move, each as a text or other JSON. With none, it is lost.
func moves(_state):
	return null


# The state after a move, or false if that turns out to be illegal. You may change and return the
# state, which is a copy.
func play(_state, _move):
	return null


func won(_state):
	return null


# JSON that is equal only for states that play alike.
func key(_state):
	return null


# About how many moves are left. It may be wrong.
func estimate(_state):
	return null


# No win is shorter. If this is ever too high, a proof can be false.
func lower_bound(_state):
	return null


# A drawing: an array of texts, with a character for each cell.
func rows(_state):
	return null


# The small changes that `fix` may make: each as {"what": words, "level": the fields that change}.
func edits(_level):
	return []


# The most helpers that the game has.
func helpers() -> int:
	return 0


func replay() -> bool:
	return false


func _initialize() -> void:
	# The two versions name these differently, and neither compiles the other's names.
	_json = Engine.get_singleton("JSON") if _is_godot_3 else ClassDB.call("instantiate", "JSON")
	var request = _read_request()
	while request != null:
		_fault = ""
		var answer = _reply(request)
		if _fault != "":
			answer = {"error": _fault}
		answer["request"] = request.get("request")
		print(_write(answer))
		request = _read_request()
	quit()


# A long line comes in pieces. It is null at the end of the input.
func _read_request():
	var line: String = ""
	var piece: String = _read_piece()
	while piece != "":
		line += piece
		var request = _parse(line) if line.strip_edges().ends_with("}") else null
		if request != null:
			return request
		piece = _read_piece()
	return null


func _read_piece() -> String:
	if not _is_godot_3:
		return OS.call("read_string_from_stdin", LONGEST_READ)
	# Godot 3 can't open a pipe, but a program that it runs shares its input.
	var output: Array = []
	OS.call("execute", "head", ["-n", "1"], true, output)
	return output[0]


func _parse(text: String):
	if _is_godot_3:
		return _with_whole_numbers(_json.call("parse", text).result)
	return _with_whole_numbers(_json.get("data")) if _json.call("parse", text) == OK else null


func _write(value) -> String:
	if _is_godot_3:
		return _json.call("print", value)
	return _json.call("stringify", value, "", false, true)


# Godot reads every number as a float, and an array can't be indexed by one.
func _with_whole_numbers(value):
	if value is Array:
		for index in range(value.size()):
			value[index] = _with_whole_numbers(value[index])
	elif value is Dictionary:
		for name in value:
			value[name] = _with_whole_numbers(value[name])
	elif value is float and value == floor(value):
		return int(value)
	return value


# JSON would turn anything else, such as a Vector2, into a text without a word.
func _is_plain(value) -> bool:
	if value is Dictionary:
		for name in value:
			if not name is String or not _is_plain(value[name]):
				return false
		return true
	if value is Array:
		for entry in value:
			if not _is_plain(entry):
				return false
		return true
	if value is int:
		return abs(value) <= 1 << 53
	return value == null or value is bool or value is float or value is String


# A function that meets an error returns null, and Godot goes on. That mustn't pass for an answer.
func _expect(is_sound: bool, fault: String) -> bool:
	if not is_sound and _fault == "":
		_fault = fault
	return _fault == ""


func _load():
	var state = load_level(_parse(_write(_started.level)), _started)
	_expect(state != null, "load_level returned nothing, or met an error")
	return state


# It is null if the move is illegal.
func _after(state, move):
	var next = play(state, move)
	_expect(next != null, "play returned nothing, or met an error")
	return null if next is bool else next


# Makes a state anew from what was sent for it.
func _restore(text: String):
	if not replay():
		return _parse(text)
	var state = _load()
	for move in _parse(text):
		if _expect(state != null, "a move was legal before, and now isn't"):
			state = _after(state, move)
	return state


func _tell(state, played: Array, is_shown: bool) -> Dictionary:
	var told: Dictionary = {
		"state": played if replay() else state,
		"won": won(state),
		"key": key(state),
		"estimate": estimate(state),
		"lower_bound": lower_bound(state),
		"rows": rows(state) if is_shown else null,
	}
	_expect(told.won is bool, "won returned neither true nor false")
	_expect(told.key != null or not replay(), "with replay, the rules need a key")
	_expect(
		not is_shown or _is_plain([told.state, told.key]),
		"the state or its key is not plain JSON: use arrays and dictionaries, or replay"
	)
	# A game that has one state for all its plays is about to change it.
	return told.duplicate(true) if replay() else told


func _expand(sent, is_shown: bool) -> Array:
	var text: String = _write(sent)
	var legal = moves(_restore(text))
	var children: Array = []
	if not _expect(legal is Array, "moves returned no array, or met an error"):
		return children
	for move in legal.duplicate(true):
		var state = _after(_restore(text), move)
		if state != null:
			var child: Dictionary = _tell(state, sent + [move] if replay() else [], is_shown)
			child["move"] = move
			children.append(child)
	return children


func _reply(request: Dictionary) -> Dictionary:
	match request.type:
		"hello":
			return {"type": "ready", "protocol": 2, "helpers": helpers(), "replays": replay()}
		"start":
			_started = request
			var state = _load()
			return {} if state == null else _tell(state, [], true)
		"expand":
			var next: Array = []
			for sent in request.states:
				next.append(_expand(sent, request.has("rows")))
			return {"next": next}
		"edits":
			return {"edits": edits(_parse(_write(_started.level)))}
	return {"error": "these rules have no " + str(request.type)}
