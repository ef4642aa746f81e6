//! Layers whose color doesn't show until they come to the top. A hidden layer ends a run.

use std::sync::Arc;

use schemars::JsonSchema;

use super::{Found, Kind, Mechanic, Property};
use crate::doc;
use crate::fields::Remarks;
use crate::fields::schema::properties;
use crate::finding::Problem;
use crate::games::sort::level::{Bottle, Level, MOST_COLORS, Reveal};
use crate::games::sort::read::{Setup, SetupBottle};
use crate::search::bits;

pub const KIND: Kind = Kind { bottle_fields: properties::<BottleFields>, rule: None, read };

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes")]
struct BottleFields {
    /// A count from the bottom, or a list of indexes.
    #[schemars(extend("type" = ["integer", "array", "null"], "minimum" = 0))]
    hidden: Vec<u32>,
}

/// No level has this color.
const UNSEEN: u8 = MOST_COLORS as u8;

#[derive(Debug)]
struct Hidden(Reveal);

fn read(setup: &mut Setup, _: &mut Remarks) -> Found {
    setup.each_bottle(read_bottle)?;
    Ok(setup
        .bottles
        .iter()
        .any(|bottle| bottle.hidden != 0)
        .then(|| Arc::new(Hidden(setup.settings.reveal)) as _))
}

/// The mask of the lowest layers.
fn lowest(layers: usize) -> u16 {
    ((1_u32 << layers) - 1) as u16
}

fn read_bottle(bottle: &mut SetupBottle) -> Result<(), Problem> {
    let Some(node) = bottle.node.get("hidden") else { return Ok(()) };
    let slots = bottle.slots;
    if node.kind() == doc::Kind::List {
        for index in node.elements() {
            let wrong =
                || index.should_be("a hidden layer's index", &format!("less than {slots}, counting from 0"));
            bottle.hidden |= 1 << index.as_whole().filter(|&index| index < slots as u64).ok_or_else(wrong)?;
        }
    } else {
        bottle.hidden = lowest(node.whole("hidden", 0..=slots as u32)? as usize);
    }
    bottle.hidden &= lowest(bottle.layers.len());
    Ok(())
}

impl Mechanic for Hidden {
    fn name(&self) -> &'static str {
        "hidden"
    }

    /// It only decides where a run ends, by nothing but that bottle's content, and the solver numbers each
    /// content with its runs.
    fn keeps(&self) -> &'static [Property] {
        Property::ALL
    }

    /// No other mechanic looks at what is hidden, so none need hear of a change.
    fn settle(&self, _: &Level, bottles: &mut [Bottle]) -> bool {
        bottles.iter_mut().for_each(|bottle| bottle.reveal_top(self.0));
        false
    }

    /// The game shows when a bottle is finished.
    fn conceal(&self, bottles: &mut [Bottle]) {
        for bottle in bottles.iter_mut().filter(|bottle| !bottle.is_done()) {
            bits(bottle.hidden.into()).for_each(|layer| bottle.slots[layer] = UNSEEN);
        }
    }
}

impl Bottle {
    pub fn is_hidden(&self, layer: u8) -> bool {
        self.hidden >> layer & 1 == 1
    }

    /// Takes layers off, and shows what comes to the top.
    pub fn remove(&mut self, layers: u8, reveal: Reveal) {
        self.take(layers);
        self.reveal_top(reveal);
    }

    fn reveal_top(&mut self, reveal: Reveal) {
        if self.height == 0 || !self.is_hidden(self.height - 1) {
            return;
        }
        let shown = match reveal {
            Reveal::Layer => 1,
            Reveal::Run => self.layers().iter().rev().take_while(|&&color| Some(color) == self.top()).count(),
        };
        self.hidden &= lowest(usize::from(self.height) - shown);
    }
}
