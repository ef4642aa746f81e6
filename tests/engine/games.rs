//! Five small games on JSON. A level says which by the field that it has.

use serde_json::{Value, json};

pub type Child = (Value, Value);

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
}

fn rows(level: &Value) -> Vec<&[u8]> {
    level["maze"]
        .as_array()
        .unwrap_or_else(|| level.as_array().unwrap())
        .iter()
        .map(|row| row.as_str().unwrap().as_bytes())
        .collect()
}

pub fn start(level: &Value, helpers: u64) -> Value {
    if let Some(jugs) = level["jugs"].as_array() {
        json!(vec![0; jugs.len()])
    } else if let Some(bottles) = level["bottles"].as_array() {
        bottles.iter().cloned().chain((0..helpers).map(|_| json!([]))).collect()
    } else if level["board"].is_array() {
        json!({"board": level["board"], "slots": [0, 1, 2]})
    } else if level["lights"].is_string() {
        level["lights"].clone()
    } else {
        let rows = rows(level);
        let row = rows.iter().position(|row| row.contains(&b'@')).unwrap();
        json!({"at": [row, rows[row].iter().position(|&tile| tile == b'@')], "has_key": helpers > 0})
    }
}

pub fn is_won(level: &Value, state: &Value) -> bool {
    if level["jugs"].is_array() {
        state.as_array().unwrap().contains(&level["wanted"])
    } else if level["bottles"].is_array() {
        let is_sorted = |layers: &Vec<Value>| {
            layers.is_empty()
                || (level["capacity"] == layers.len() && layers.iter().all(|it| *it == layers[0]))
        };
        state.as_array().unwrap().iter().all(|bottle| is_sorted(bottle.as_array().unwrap()))
    } else if let Some(rows) = state["board"].as_array() {
        rows.iter().any(|row| !row.as_str().unwrap().contains('.'))
    } else if let Some(lights) = state.as_str() {
        !lights.contains('1')
    } else {
        let at = numbers(&state["at"]);
        rows(level)[at[0] as usize][at[1] as usize] == b'E'
    }
}

pub fn children(level: &Value, state: &Value) -> Vec<Child> {
    if level["jugs"].is_array() {
        jugs(&numbers(&level["jugs"]), &numbers(state))
    } else if level["bottles"].is_array() {
        pours(level, &serde_json::from_value::<Vec<Vec<Value>>>(state.clone()).unwrap())
    } else if state["board"].is_array() {
        placements(state)
    } else if let Some(lights) = state.as_str() {
        presses(lights)
    } else {
        steps(&rows(level), state)
    }
}

/// Fill a jug, empty one, or pour one into another.
fn jugs(sizes: &[i64], held: &[i64]) -> Vec<Child> {
    let mut children = Vec::new();
    for from in 0..sizes.len() {
        let with = |amount: i64| {
            Vec::from_iter((0..held.len()).map(|at| if at == from { amount } else { held[at] }))
        };
        children.extend([
            (json!(["fill", from]), json!(with(sizes[from]))),
            (json!(["empty", from]), json!(with(0))),
        ]);
        for to in (0..sizes.len()).filter(|&to| to != from) {
            let amount = held[from].min(sizes[to] - held[to]);
            let mut next = with(held[from] - amount);
            next[to] += amount;
            children.push((json!([from, to]), json!(next)));
        }
    }
    children
}

/// Water sort, in which the bottle that `frozen` names can't be poured from.
fn pours(level: &Value, bottles: &[Vec<Value>]) -> Vec<Child> {
    let has_room = |bottle: &Vec<Value>| level["capacity"] != bottle.len();
    let mut children = Vec::new();
    for (from, to) in (0..bottles.len()).flat_map(|from| (0..bottles.len()).map(move |to| (from, to))) {
        let (mut next, color) = (bottles.to_vec(), bottles[from].last());
        let fits = from != to && color.is_some() && bottles[to].last().is_none_or(|top| Some(top) == color);
        while fits && level["frozen"] != from && next[from].last() == color && has_room(&next[to]) {
            let layer = next[from].pop();
            next[to].extend(layer);
        }
        if next != bottles {
            children.push((json!({"from": from, "to": to}), json!(next)));
        }
    }
    children
}

/// A block puzzle with one batch of single cells, which is won by a full row.
fn placements(state: &Value) -> Vec<Child> {
    let (board, slots): (Vec<String>, _) =
        (serde_json::from_value(state["board"].clone()).unwrap(), numbers(&state["slots"]));
    let mut children = Vec::new();
    for &slot in &slots {
        for (row, cells) in board.iter().enumerate() {
            for (column, _) in cells.match_indices('.') {
                let mut next = board.clone();
                next[row].replace_range(column..=column, "#");
                let left = Vec::from_iter(slots.iter().filter(|&&other| other != slot));
                children.push((
                    json!({"slot": slot, "row": row, "col": column, "turns": 0}),
                    json!({"board": next, "slots": left}),
                ));
            }
        }
    }
    children
}

/// A press flips a light and those beside it.
fn presses(lights: &str) -> Vec<Child> {
    let pressed = |at: usize| -> String {
        let flip = |(index, light): (usize, char)| {
            if (index.abs_diff(at) <= 1) == (light == '1') { '0' } else { '1' }
        };
        lights.chars().enumerate().map(flip).collect()
    };
    (0..lights.len()).map(|at| (json!(at), json!(pressed(at)))).collect()
}

/// Walk to the exit `E`. The door `D` needs the key `k`, and `>` can be left only to the right.
fn steps(rows: &[&[u8]], state: &Value) -> Vec<Child> {
    let at = numbers(&state["at"]);
    let tile = |row: i64, column: i64| rows.get(row as usize)?.get(column as usize).copied();
    let step = |(name, down, right): (&str, i64, i64)| {
        let (row, column) = (at[0] + down, at[1] + right);
        let next =
            tile(row, column).filter(|&next| next != b'#' && (next != b'D' || state["has_key"] == true))?;
        let is_allowed = tile(at[0], at[1]) != Some(b'>') || right == 1;
        is_allowed.then(|| {
            (json!(name), json!({"at": [row, column], "has_key": state["has_key"] == true || next == b'k'}))
        })
    };
    [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)].into_iter().filter_map(step).collect()
}
