use serde::Serialize;

/// The change that a finding's advice proposes, for a program to make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Suggestion {
    /// Give a field of the level this value.
    Set {
        /// Its name in the native form, which is also its key in a mapping.
        field: &'static str,
        /// The new value.
        value: u32,
    },
    /// Write a key or a name in the level differently.
    Respell {
        /// As the level has it.
        from: String,
        /// As it was probably meant.
        to: String,
    },
    /// Have the level trade places with another.
    Swap {
        /// The other's ID.
        with: String,
    },
    /// Run `levelaudit`.
    Run {
        /// Its arguments.
        arguments: Vec<String>,
    },
}

impl Suggestion {
    /// Only where sealing gives up nothing that was released. To accept a loss is for a person to decide.
    pub(crate) fn seal() -> Self {
        Suggestion::Run { arguments: vec!["seal".into()] }
    }
}
