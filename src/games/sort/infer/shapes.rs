//! Finds the lists that could be a level's bottles.

use super::super::level::{MOST_BOTTLES, MOST_LAYERS};
use crate::doc::Node;
use crate::game::inference::survey::{entries, keys_of, lists_in};

/// Where bottles, their slots and their colors might be. Each path goes on from the one before.
#[derive(Clone)]
pub struct Shape<'a> {
    /// Empty if the file is the level.
    pub levels: String,
    pub bottles: String,
    /// `None` if a bottle is the list itself.
    pub layers: Option<String>,
    /// `None` if a slot is the color itself.
    pub color: Option<String>,
    pub longest_bottle: usize,
    pub bottle_nodes: Vec<Node<'a>>,
    pub slot_nodes: Vec<Node<'a>>,
    pub color_nodes: Vec<Node<'a>>,
}

/// Every shape that the files could have, those with the most colors in them first.
pub fn shapes<'a>(roots: &[Node<'a>]) -> Vec<Shape<'a>> {
    let mut shapes = Vec::new();
    for (path, lists) in lists_in(roots) {
        let plausible = lists
            .into_iter()
            .filter(|&list| (2..=MOST_BOTTLES).contains(&entries(list).take(MOST_BOTTLES + 1).count()));
        let bottle_nodes: Vec<Node> = plausible.flat_map(entries).collect();
        let (levels, bottles) = path.split_at(path.rfind("[*]").map_or(0, |at| at + "[*]".len()));
        let keyed =
            keys_of(&bottle_nodes).into_iter().map(|(path, lists)| (Some(format!("{path}[*]")), lists));
        for (layers, lists) in keyed.chain([(None, bottle_nodes.clone())]) {
            let slot_nodes: Vec<Node> =
                lists.iter().flat_map(|list| list.elements().take(MOST_LAYERS)).collect();
            let longest_bottle =
                lists.iter().map(|list| list.elements().take(MOST_LAYERS).count()).max().unwrap_or(0);
            let keyed = keys_of(&slot_nodes).into_iter().map(|(path, values)| (Some(path), values));
            for (color, mut color_nodes) in keyed.chain([(None, slot_nodes.clone())]) {
                color_nodes.retain(|node| node.as_name().is_some());
                if !color_nodes.is_empty() {
                    let (levels, bottles, layers) = (levels.into(), format!("${bottles}[*]"), layers.clone());
                    let (bottle_nodes, slot_nodes) = (bottle_nodes.clone(), slot_nodes.clone());
                    shapes.push(Shape {
                        levels,
                        bottles,
                        layers,
                        color,
                        longest_bottle,
                        bottle_nodes,
                        slot_nodes,
                        color_nodes,
                    });
                }
            }
        }
    }
    shapes.sort_by_key(|shape| std::cmp::Reverse(shape.color_nodes.len()));
    shapes
}
