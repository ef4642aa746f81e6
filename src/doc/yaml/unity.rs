//! What Unity puts around the fields of a `ScriptableObject`.

use std::collections::BTreeSet;

use crate::doc::{Document, Kind, Node};

const BEHAVIOUR: &str = "MonoBehaviour";

const BOOKKEEPING: &[&str] = &[
    "m_ObjectHideFlags",
    "m_CorrespondingSourceObject",
    "m_PrefabInstance",
    "m_PrefabAsset",
    "m_PrefabParentObject",
    "m_PrefabInternal",
    "m_GameObject",
    "m_Enabled",
    "m_EditorHideFlags",
    "m_Script",
    "m_Name",
    "m_EditorClassIdentifier",
];

fn behaviour(part: Node) -> Option<Node> {
    part.get(BEHAVIOUR).filter(|fields| fields.kind() == Kind::Object && part.members().count() == 1)
}

/// Makes `$` the asset's `MonoBehaviour`, or a list of them if it has several. The root is a list of documents.
pub fn unwrap(document: &mut Document) {
    let found: Vec<(u32, u32)> =
        document.root().elements().filter_map(behaviour).map(|it| (it.index, it.index_after())).collect();
    match found[..] {
        [] => return,
        [(only, _)] => document.root = only,
        _ => {
            let mut tokens = vec![document.tokens[0]];
            for (start, end) in found {
                let moved_by = start - tokens.len() as u32;
                for mut token in document.tokens[start as usize..end as usize].iter().copied() {
                    token.link -= if token.kind.is_container() { moved_by } else { 0 };
                    tokens.push(token);
                }
            }
            tokens[0].link = tokens.len() as u32;
            // Each has a number of its own in the file, so they can't be added to or taken away.
            tokens[0].is_derived = true;
            document.tokens = tokens;
        }
    }
    document.bookkeeping = BOOKKEEPING;
    document.is_typed = true;
    document.advice = Some(super::packed::advice_on_packing);
}

/// What kind of thing some assets are, as far as that shows without knowing the game.
#[derive(Default)]
pub struct Outline {
    /// The GUID of each script, or the name of a class that Unity has built in.
    classes: BTreeSet<String>,
    fields: BTreeSet<String>,
    /// The fields that hold a list or an object, as any layout does.
    containers: BTreeSet<String>,
}

impl Outline {
    /// `None` for a file that is no asset, or is too damaged to tell.
    pub fn of(root: Node) -> Option<Outline> {
        let is_asset = root.document.source.lines().take(2).any(|line| line.starts_with("%TAG !u! "));
        let parts = if root.kind() == Kind::List { root.elements().collect() } else { vec![root] };
        let mut outline = Outline::default();
        for part in parts {
            let class = match root.bookkeeping_keys() {
                [] => part.members().find(|(name, it)| *name != BEHAVIOUR && it.kind() == Kind::Object)?.0,
                _ => part.get("m_Script")?.get("guid")?.literal(),
            };
            outline.classes.insert(class.into());
            for (key, value) in part.members().filter(|(key, _)| !BOOKKEEPING.contains(key)) {
                outline.fields.insert(key.into());
                if value.kind().is_container() {
                    outline.containers.insert(key.into());
                }
            }
        }
        is_asset.then_some(outline)
    }

    pub fn join(mut self, other: Outline) -> Outline {
        self.classes.extend(other.classes);
        self.fields.extend(other.fields);
        self.containers.extend(other.containers);
        self
    }

    /// Whether it is plainly another kind of thing than the levels, and not one of them that is damaged.
    pub fn is_unlike(&self, levels: &Outline) -> bool {
        if self.classes.is_disjoint(&levels.classes) {
            self.fields.is_disjoint(&levels.containers)
        } else {
            !self.fields.is_empty() && self.fields.is_disjoint(&levels.fields)
        }
    }
}
