//! Says what is wrong with a level's pacing, and what to do where no swap mends it.

use super::curve::Curve;
use super::faults::Fault;
use super::wall::Source;
use crate::finding::Code;
use crate::pack::Tag;
use crate::sorting::sorted_set;
use crate::words::{self, chance, clip, count};

impl Curve<'_> {
    /// The facts alone, with no advice.
    pub fn describe(&self, fault: &Fault) -> String {
        let point = self.points[fault.at];
        let level = self.level(fault.at);
        let own = point.difficulty;
        let reference = fault.reference;
        let id = |at: usize| clip(self.level(at).id());
        let stretch =
            || format!("the {} levels from here to {}", fault.length, id(fault.at + fault.length - 1));
        match fault.code {
            Code::Spike => {
                let wins = match level.difficulty_by_people().and(level.observed()) {
                    Some(tally) => format!("people win {}", chance(tally.win_rate())),
                    None => format!(
                        "simulated players win {}",
                        chance(level.rating().map_or(0.0, |rating| rating.win_rate))
                    ),
                };
                format!(
                    "its difficulty is {own:.0} ({wins}), where the hard levels around it reach {reference:.0}."
                )
            }
            Code::NoBreather => format!(
                "at difficulty {own:.0} it comes straight after {} at {reference:.0}, and both are far above the levels around them.",
                id(fault.at - 1)
            ),
            Code::WeakFinale => format!(
                "it ends its chapter at difficulty {own:.0}, where the levels before it are typically {reference:.0}."
            ),
            Code::TagMismatch => {
                let tag = point.tag.map_or("", Tag::name);
                let others = if own > reference { "hard" } else { "easy" };
                format!(
                    "it is tagged {tag} but its difficulty is {own:.0}, and the {others} levels nearby are typically {reference:.0}."
                )
            }
            Code::Wall => format!(
                "{} win under {} of their games on {reference} of {}.",
                self.players_of(fault),
                chance(self.settings.wall_win_rate),
                stretch()
            ),
            Code::Plateau => format!(
                "the campaign stops rising at this level, number {}: {} stay at a difficulty of about {reference:.0}.",
                point.level + 1,
                stretch()
            ),
            Code::OffCurve if fault.length == 1 => {
                format!("its difficulty is {own:.0}, where the curve asks for {reference:.0}.")
            }
            Code::OffCurve => format!(
                "{} have a mean difficulty of {:.0}, where the curve asks for {reference:.0}.",
                stretch(),
                self.mean(fault.points())
            ),
            Code::Surprise => {
                let tally = level.observed().unwrap_or_default();
                format!(
                    "people win {} of {}, where the other levels predict {}.",
                    chance(tally.win_rate()),
                    count(tally.attempts, "attempt"),
                    chance(reference)
                )
            }
            _ => format!("{} all play alike, at a difficulty of about {reference:.0}.", stretch()),
        }
    }

    fn players_of(&self, wall: &Fault) -> String {
        let sources = sorted_set(wall.points().map(|at| self.win_rate(at).1));
        let name = |source| match source {
            Source::People => "people",
            Source::Prediction => "people, as predicted,",
            Source::Simulation => "simulated players",
        };
        words::list(sources.into_iter().map(name), "or")
    }

    pub fn advice(&self, fault: &Fault) -> &'static str {
        let observed = self.level(fault.at).observed();
        match fault.code {
            Code::Spike => "Ease it.",
            Code::NoBreather => "Ease one of them, or put an easier level between them.",
            Code::WeakFinale => "End the chapter on a harder level.",
            Code::TagMismatch => "Change the tag or the level.",
            Code::Wall => "Ease some of them, or put easier levels between them.",
            Code::Plateau => "Order them from easier to harder, or bring in larger levels or a new mechanic.",
            Code::OffCurve => match (self.mean(fault.points()) > fault.reference, fault.length) {
                (true, 1) => "Ease it.",
                (false, 1) => "Make it harder.",
                (true, _) => "Ease them, or move them later.",
                (false, _) => "Make them harder, or move them earlier.",
            },
            Code::Surprise if observed.is_some_and(|tally| tally.win_rate() < fault.reference) => {
                "Play it: look for a misleading first move, a bug, or a mechanic that the audit doesn't know."
            }
            Code::Surprise => "Play it: look for a shortcut, or for help that the audit doesn't know.",
            _ => "Work harder and easier levels into the stretch.",
        }
    }
}
