use super::Severity;
use crate::words;

/// The manual's page of findings is the one source of their explanations.
const MANUAL: &str = include_str!("../../docs/findings.md");

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// A kind of finding, in the order that a designer should fix them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name),* }
            }

            pub fn default_severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity),* }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" Error,
    TooLarge "too-large" Error,
    EmptyPack "empty-pack" Error,
    UnreadFile "unread-file" Error,
    OutsidePacks "outside-packs" Error,
    Unconfirmed "unconfirmed" Error,
    UnmatchedPath "unmatched-path" Error,
    BadField "bad-field" Error,
    UnknownField "unknown-field" Error,
    UnmappedField "unmapped-field" Error,
    Unsupported "unsupported" Error,
    Overfilled "overfilled" Error,
    ColorSpelling "color-spelling" Error,
    ColorCount "color-count" Error,
    NoOpenSlot "no-open-slot" Error,
    AlreadyWon "already-won" Error,
    FullLine "full-line" Error,
    ImpossibleObjective "impossible-objective" Error,
    Unsolvable "unsolvable" Error,
    OverLimit "over-limit" Error,
    NeedsHelpers "needs-helpers" Error,
    Undecided "undecided" Error,
    SolverFault "solver-fault" Error,
    EngineFailed "engine-failed" Error,
    EngineInconsistent "engine-inconsistent" Error,
    EngineDisagrees "engine-disagrees" Error,
    WrongClaim "wrong-claim" Error,
    DuplicateId "duplicate-id" Error,
    PackRemoved "pack-removed" Error,
    IdRemoved "id-removed" Error,
    IdReused "id-reused" Error,
    DraftReleased "draft-released" Error,
    Renumbered "renumbered" Error,
    ChangedWithoutVersion "changed-without-version" Error,
    RulesChanged "rules-changed" Error,
    VersionDecreased "version-decreased" Error,
    HashMismatch "hash-mismatch" Error,
    DuplicatePosition "duplicate-position" Error,
    WitnessIllegal "witness-illegal" Error,
    WitnessIncomplete "witness-incomplete" Error,
    WitnessOverLimit "witness-over-limit" Error,
    WitnessUsesHelp "witness-uses-help" Error,
    Unsealed "unsealed" Error,
    WitnessMissing "witness-missing" Error,
    BadTelemetry "bad-telemetry" Error,
    LockMissing "lock-missing" Error,
    UnreachableStars "unreachable-stars" Warning,
    LuckBound "luck-bound" Warning,
    ChurnSpike "churn-spike" Warning,
    BoosterWall "booster-wall" Warning,
    Wall "wall" Warning,
    Plateau "plateau" Warning,
    OffCurve "off-curve" Warning,
    Spike "spike" Warning,
    NoBreather "no-breather" Warning,
    TagMismatch "tag-mismatch" Warning,
    Flat "flat" Warning,
    WeakFinale "weak-finale" Warning,
    TutorialOverload "tutorial-overload" Warning,
    ChapterSize "chapter-size" Warning,
    DuplicateLevel "duplicate-level" Warning,
    Moved "moved" Warning,
    IndexGap "index-gap" Warning,
    WitnessOverrun "witness-overrun" Warning,
    MultiBottleColor "multi-bottle-color" Warning,
    Unverified "unverified" Note,
    VariantDiffers "variant-differs" Note,
    Surprise "surprise" Note,
    BadRow "bad-row" Warning,
    UnknownLevel "unknown-level" Note,
    RowsSetAside "rows-set-aside" Note,
    DeadMechanic "dead-mechanic" Note,
    UnusedAllow "unused-allow" Warning,
    NotALevel "not-a-level" Note,
    NoLock "no-lock" Note,
}

impl Code {
    /// The code's section of the manual: a paragraph on what it means, then how to fix it.
    pub fn explanation(self) -> &'static str {
        let heading = format!("### {}\n", self.name());
        let section = MANUAL.split_once(&heading).map_or("", |(_, rest)| rest);
        section.split("\n#").next().unwrap_or_default().trim()
    }

    /// The first sentence of the explanation.
    pub fn summary(self) -> String {
        let text = self.explanation().replace('\n', " ");
        format!("{}.", text.split(". ").next().unwrap_or_default())
    }
}

impl std::str::FromStr for Code {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Code::ALL.iter().copied().find(|code| code.name() == name).ok_or_else(|| {
            let advice = match words::nearest(name, Code::ALL.iter().map(|code| code.name())) {
                Some(near) => format!("Did you mean \"{near}\"?"),
                None => "`levelaudit explain` lists the codes.".into(),
            };
            format!("{} is not a finding's code. {advice}", words::quote(name))
        })
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> serde::Deserialize<'de> for Code {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl schemars::JsonSchema for Code {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Code".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "enum": Code::ALL})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_explains_every_code_and_no_other() {
        for code in Code::ALL {
            assert!(code.explanation().contains("\n\nFix: "), "{} has no fix", code.name());
            assert!(!code.summary().contains("]("), "reports can't follow the link of {}", code.name());
        }
        assert_eq!(MANUAL.matches("\n### ").count(), Code::ALL.len());
    }
}
