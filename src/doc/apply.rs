//! Makes edits to a file's text, and proves that they changed nothing else.

use super::Node;
use super::edit::{Edit, Plan, UNFIT};
use super::syntax::Format;

impl Edit<'_> {
    /// The text of `root`'s file with the edits made. It has been read back, and differs in nothing else.
    pub fn apply(edits: Vec<Edit>, root: Node, format: &dyn Format) -> Result<String, &'static str> {
        let mut plan = Plan::default();
        let is_narrow = edits.iter().any(|edit| matches!(edit, Edit::Reshape { .. }));
        edits.into_iter().try_for_each(|edit| plan.add(edit, &|value| format.read_back(value)))?;
        let text =
            if is_narrow { format.write(root, &plan.narrowed(root)) } else { format.write(root, &plan) };
        plan.check(root, format.parse(&text).map_err(|_| UNFIT)?.root()).map(|()| text)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::doc::json::Json;
    use crate::doc::{Builder, Document};

    #[test]
    fn a_mapped_value_is_edited_where_it_came_from_unless_it_is_derived() {
        let document = Document::parse(r#"{"cups": [{"paint": "\u0072ed"}]}"#).unwrap();
        let cup = document.root().get("cups").unwrap().elements().next().unwrap();
        let mut native = Builder::new(cup);
        native.list(|native| native.copy(cup.get("paint").unwrap()));
        let native = native.finish();
        assert_eq!(native.root().span(), cup.span());

        let set =
            |old| Edit::apply(vec![Edit::Set { old, new: json!("blue") }], document.root(), &Json::default());
        assert_eq!(
            set(native.root().elements().next().unwrap()).unwrap(),
            r#"{"cups": [{"paint": "blue"}]}"#
        );
        assert!(set(native.root()).is_err());
    }

    #[test]
    fn an_edit_that_would_be_lost_is_refused() {
        let document = Document::parse(r#"{"a": [1], "b": [2]}"#).unwrap();
        let root = document.root();
        let [a, b] = ["a", "b"].map(|key| root.get(key).unwrap());
        let one = a.elements().next().unwrap();
        let set = |old| Edit::Set { old, new: json!(0) };
        for edits in [
            vec![set(one), set(one)],
            vec![set(one), set(a)],
            vec![set(one), Edit::Remove { from: root, value: a }],
            vec![Edit::Remove { from: b, value: one }],
            vec![Edit::Insert { into: b, before: Some(one), key: None, value: json!(0) }],
            vec![Edit::Insert { into: root, before: None, key: Some("a"), value: json!(0) }],
        ] {
            assert!(Edit::apply(edits, root, &Json::default()).is_err());
        }
    }
}
