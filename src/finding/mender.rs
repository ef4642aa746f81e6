use super::Code;

/// The command that mends a kind of finding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mender {
    Fix,
    Reorder,
}

impl Code {
    pub fn mender(self) -> Option<Mender> {
        use Code::*;
        match self {
            ColorSpelling | ColorCount | Unsolvable | OverLimit | NeedsHelpers | WrongClaim
            | UnreachableStars | LuckBound | DuplicateLevel | Spike | NoBreather | OffCurve
            | WitnessIllegal | WitnessIncomplete | WitnessOverLimit | WitnessUsesHelp | WitnessOverrun => {
                Some(Mender::Fix)
            }
            Wall | Plateau | Flat | WeakFinale => Some(Mender::Reorder),
            _ => None,
        }
    }
}

impl Mender {
    pub fn advice(self) -> &'static str {
        match self {
            Mender::Fix => "`levelaudit fix` looks for an edit.",
            Mender::Reorder => "`levelaudit reorder` looks for a better order.",
        }
    }
}
