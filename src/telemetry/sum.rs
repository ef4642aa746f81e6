//! Adds up the rows of an export.

use hashbrown::HashMap;

use super::cells::Cells;
use super::doubts::Doubts;
use super::header::Header;
use super::left_out::LeftOut;
use super::people::{MOST_ARMS, MOST_LEVELS, People};
use super::results::{Plays, Results, Tally};
use super::roster::{Roster, SEPARATOR};
use super::rows::Row;
use super::{Grievance, Spot};
use crate::config::{Ending, Form, Telemetry};
use crate::finding::Code;
use crate::sorting::{Sorting, sorted_set};
use crate::words::{clip, composed};

/// Past this, a name that is no level's is looked up each time.
const MOST_REMEMBERED: usize = 10_000;

pub struct Sum<'a> {
    settings: &'a Telemetry,
    roster: &'a Roster<'a>,
    /// The level of each name that has been met.
    found: HashMap<String, Option<usize>>,
    /// Until the end, all results are in the arms.
    plays: Vec<Plays>,
    people: People,
    left_out: LeftOut,
    doubts: Doubts,
}

impl<'a> Sum<'a> {
    pub fn new(settings: &'a Telemetry, roster: &'a Roster<'a>) -> Self {
        let levels = roster.levels.len();
        Sum {
            settings,
            roster,
            found: HashMap::new(),
            plays: vec![Plays::default(); levels],
            people: People::default(),
            left_out: LeftOut::default(),
            doubts: Doubts::new(levels, settings.player.is_some() && levels > MOST_LEVELS),
        }
    }

    pub fn finish(mut self) -> (Vec<Plays>, Vec<Grievance>) {
        // Where the cells of a row have slipped, a player's ID may have been taken for something else.
        let is_player = |text: &str| self.people.has(text) && text.parse::<u16>().is_err();
        self.left_out.unknown_levels.withhold(is_player);
        self.doubts.other_outcomes.withhold(is_player);
        let doubts = self.doubts.grievances(self.settings, self.roster, &self.left_out.unknown_levels);
        let mut grievances = self.left_out.grievances(self.roster);
        if !doubts.is_empty() {
            // Which rows are left out may rest on a wrong guess, but a bad row is bad either way.
            grievances.retain(|(.., problem)| problem.code == Code::BadRow);
            grievances.extend(doubts);
            return (Vec::new(), grievances);
        }
        if self.settings.player.is_some() {
            self.people.count_into(&mut self.plays, self.settings.active_days);
        }
        for Plays { all, arms, .. } in &mut self.plays {
            arms.iter().for_each(|(_, arm)| all.add(arm));
            arms.retain(|(name, arm)| arm.tally.attempts > 0 && !is_player(name));
            arms.order_by(|a, b| natord::compare(&a.0, &b.0));
            if arms.iter().all(|(name, _)| name.is_empty()) {
                arms.clear();
            }
        }
        (self.plays, grievances)
    }

    pub fn add_bad(&mut self, spot: Spot, fault: &str) {
        self.left_out.add_bad(spot, fault);
    }

    /// Hears which of the keys that matter a file of NDJSON had.
    pub fn note_keys<'k>(&mut self, file: usize, keys: impl Iterator<Item = (&'k String, bool)>) {
        let (_, met) = self.doubts.json_keys.get_or_insert((file, Vec::new()));
        let newly_met = keys.filter(|(_, is_met)| *is_met).map(|(key, _)| key.to_lowercase());
        *met = sorted_set(met.drain(..).chain(newly_met));
    }

    /// The error is what is wrong with the row.
    pub fn add(&mut self, row: &Row, header: &Header, spot: Spot) -> Result<(), String> {
        let cells = Cells { row, header, spot };
        cells.expect_width()?;
        let moment = header.time.map(|column| cells.moment(column)).transpose()?;
        let player = header.player.map(|column| row.cell(column)).unwrap_or_default();
        let visit = self.count(&cells)?;
        if let Some(person) = self.people.see(&player, moment)
            && let Some((level, arm, tally)) = visit
        {
            person.visit(level, arm, tally);
        }
        Ok(())
    }

    /// Returns the level and the arm that the row counts for, and its plays. They are none for a start.
    fn count(&mut self, cells: &Cells) -> Result<Option<(usize, usize, Tally)>, String> {
        let Cells { row, header, spot } = *cells;
        let is_wanted = |(&column, (_, values)): (&usize, &(String, Vec<String>))| {
            values.contains(&composed(&row.cell(column)).to_lowercase())
        };
        if !header.only.iter().zip(&self.settings.only).all(is_wanted) {
            return Ok(None);
        }
        let name = cells.level_name();
        let tally = self.tally(cells, &name)?;
        let is_play = tally.is_some();
        if name.is_empty() {
            return if is_play { Err(cells.fault(header.level[0], "is empty")) } else { Ok(None) };
        }
        let Some(level) = self.find(&name, spot) else {
            if is_play && name.contains(char::REPLACEMENT_CHARACTER) {
                return Err(cells.fault(header.level[0], "isn't in UTF-8"));
            } else if is_play {
                self.left_out.unknown_levels.add(&name, spot);
            }
            return Ok(None);
        };
        let (has_boosters, moves) =
            if is_play { (cells.has_boosters()?, cells.moves()?) } else { (None, None) };
        if !self.is_of_todays_version(cells, level, tally)? {
            return Ok(None);
        }
        let Some(arm) = self.arm(cells, level) else { return Ok(None) };
        let (results, tally) = (&mut self.plays[level].arms[arm].1, tally.unwrap_or_default());
        results.tally.add(tally);
        if let Some(has_boosters) = has_boosters {
            let boosted = results.boosted.get_or_insert(0);
            *boosted = boosted.saturating_add(if has_boosters { tally.wins } else { 0 });
        }
        moves.inspect(|&moves| results.by_moves.entry(moves).or_default().add(tally));
        Ok(Some((level, arm, tally)))
    }

    fn find(&mut self, name: &str, spot: Spot) -> Option<usize> {
        if let Some(&level) = self.found.get(name) {
            return level;
        }
        let level = self.roster.find(name);
        match level {
            Some(level) => self.doubts.note_name(level, name, spot),
            None if self.roster.lacks_zero(name) => self.doubts.zeros.add(name, spot),
            None => {}
        }
        if self.found.len() < self.plays.len() + MOST_REMEMBERED && clip(name).len() == name.len() {
            self.found.insert(name.into(), level);
        }
        level
    }

    /// A row that states no version is for the first, unless the config says which was played.
    fn is_of_todays_version(
        &mut self,
        cells: &Cells,
        level: usize,
        tally: Option<Tally>,
    ) -> Result<bool, String> {
        let (listed, header) = (&self.roster.levels[level], cells.header);
        let stated = match header.version.map_or(Ok(None), |column| cells.version(column)) {
            Err(_) if tally.is_none() => return Ok(false),
            stated => stated?,
        };
        let played = stated
            .unwrap_or_else(|| self.settings.played_version.get(listed.id).copied().unwrap_or(1).into());
        let is_current = played == u64::from(listed.version);
        let Some(tally) = tally else { return Ok(is_current) };
        if let Some(column) = header.possible_version.filter(|_| stated.is_none())
            && let Ok(Some(possible)) = cells.version(column)
            && is_current != (possible == u64::from(listed.version))
        {
            self.doubts.version.get_or_insert_with(|| cells.column(column));
        }
        self.doubts.has_rows[level] = true;
        if !is_current {
            self.plays[level].other_versions.add(tally);
            let LeftOut { other_versions, no_version, .. } = &mut self.left_out;
            if stated.is_some() { other_versions } else { no_version }.add(listed.id, cells.spot);
        }
        Ok(is_current)
    }

    /// An index into the level's arms, unless it has too many.
    fn arm(&mut self, cells: &Cells, level: usize) -> Option<usize> {
        let column = cells.header.arm.iter().copied().find(|&column| !cells.row.cell(column).is_empty());
        let name = column.map(|column| cells.row.cell(column)).unwrap_or_default();
        let arms = &mut self.plays[level].arms;
        if let Some(known) = arms.iter().position(|(known, _)| *known == clip(&name)) {
            return Some(known);
        }
        if arms.len() == MOST_ARMS {
            self.doubts
                .too_many_arms
                .get_or_insert_with(|| cells.column(column.unwrap_or(cells.header.arm[0])));
            return None;
        }
        arms.push((clip(&name).into(), Results::default()));
        Some(arms.len() - 1)
    }

    /// `None` for an event that ends no attempt. `level` is the name of its level.
    fn tally(&mut self, cells: &Cells, level: &str) -> Result<Option<Tally>, String> {
        let tally = match cells.header.form {
            Form::Attempts { attempts, wins } => {
                Tally { attempts: cells.count(attempts)?, wins: cells.count(wins)? }
            }
            Form::Losses { losses, wins } => {
                let wins = cells.count(wins)?;
                Tally { attempts: wins + cells.count(losses)?, wins }
            }
            Form::Events { outcome, count } => {
                let ending = self.ending(cells, outcome, level)?;
                if ending == Ending::Neither {
                    return Ok(None);
                }
                let stands_for_several = |&&column: &&usize| {
                    cells.count_if_any(column).is_ok_and(|it| it.is_some_and(|it| it != 1))
                };
                if let Some(&column) = cells.header.possible_counts.iter().find(stands_for_several) {
                    self.doubts.count.get_or_insert_with(|| cells.column(column));
                }
                let attempts = count.map_or(Ok(1), |column| cells.count(column))?;
                Tally { attempts, wins: if ending == Ending::Win { attempts } else { 0 } }
            }
        };
        if tally.wins > tally.attempts {
            return Err(format!("it has more wins than attempts, {} of {}", tally.wins, tally.attempts));
        }
        Ok(Some(tally))
    }

    fn ending(&mut self, cells: &Cells, column: usize, level: &str) -> Result<Ending, String> {
        let cell = cells.row.cell(column);
        let written = if cells.header.level.contains(&column) {
            cell.split(SEPARATOR).next().unwrap_or("")
        } else {
            &cell
        };
        let outcome = composed(written).to_lowercase();
        match self.settings.outcomes.iter().find(|(name, _)| *name == outcome) {
            Some(&(_, ending)) => Ok(ending),
            None if cell.eq_ignore_ascii_case(&cells.header.names[column]) => {
                Err(cells.fault(column, "is the column's name"))
            }
            // An event that is about no level, such as the start of a session.
            None if level.is_empty() => Ok(Ending::Neither),
            None if outcome.is_empty() => Err(cells.fault(column, "is empty")),
            None => {
                self.doubts.other_outcomes.add(written, cells.spot);
                Ok(Ending::Neither)
            }
        }
    }
}
