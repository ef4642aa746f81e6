//! Puts `init`'s questions. On a terminal it reads the answers; anywhere else it prints the flags that give them.

use std::io::BufRead;

use super::draw::Drawing;
use super::terminal::{BOLD, DIM, Output};
use crate::fields::inference::Typed;
use crate::init::{Checklist, Prompt, User};
use crate::words::{self, argument, printable, quote};

pub struct Asker<'o, K> {
    pub out: &'o mut Output,
    pub keyboard: Option<K>,
}

impl<K: BufRead> Asker<'_, K> {
    /// Asks until `read` takes the answer. An empty one is `None`, so that nothing is settled by a stray Enter.
    fn ask<T>(&mut self, request: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        loop {
            self.out.write(|out| write!(out, "{request} {DIM}(Enter leaves it open){DIM:#} > "));
            self.out.flush();
            let mut line = String::new();
            self.keyboard.as_mut()?.read_line(&mut line).ok()?;
            if line.trim().is_empty() {
                return None;
            }
            match read(line.trim()) {
                Some(answer) => return Some(answer),
                None => self.out.line("That isn't one of the answers."),
            }
        }
    }

    fn flag(&mut self, answer: &str, meaning: &str) {
        self.out.line(printable(format!("  --answer {:<24} {meaning}", argument(answer)).trim_end()));
    }
}

impl<K: BufRead + Send> User for Asker<'_, K> {
    fn tell(&mut self, news: &str) {
        self.out.line(printable(news));
    }

    fn answer(&mut self, prompt: &Prompt, is_valid: &dyn Fn(&str) -> bool) -> Option<String> {
        let level =
            prompt.level.as_ref().map(|id| format!(" Level {} is drawn.", quote(id))).unwrap_or_default();
        self.out.line(format_args!(
            "\n{BOLD}{}{BOLD:#}{}",
            printable(&prompt.question.text),
            printable(&level)
        ));
        // Letters, since an answer may be a number itself.
        for ((letter, option), picture) in ('a'..).zip(&prompt.question.replies).zip(&prompt.pictures) {
            match self.keyboard {
                Some(_) => {
                    self.out.line(format_args!("  {BOLD}{letter}{BOLD:#}) {}", printable(&option.meaning)))
                }
                None => self.flag(&format!("{}{}", prompt.flag, option.value), &option.meaning),
            }
            if let Some(puzzle) = picture {
                let drawing = Drawing::of_start(&**puzzle, 0);
                drawing.lines().for_each(|line| self.out.line(format_args!("     {line}")));
            }
        }
        if let Some(Typed { form, meaning, .. }) = &prompt.question.typed {
            match self.keyboard {
                Some(_) => self.out.line(printable(&format!("  Type {form}. {meaning}"))),
                None => self.flag(&format!("{}{form}", prompt.flag), meaning),
            }
        }
        self.keyboard.as_ref()?;
        self.ask("Your answer", |typed| {
            let lettered = ('a'..)
                .zip(&prompt.question.replies)
                .find(|(letter, _)| typed.eq_ignore_ascii_case(&letter.to_string()));
            lettered.map(|(_, option)| option.value.clone()).or_else(|| is_valid(typed).then(|| typed.into()))
        })
    }

    fn pick_out(&mut self, list: &Checklist) -> Option<Vec<usize>> {
        self.out.line(format_args!("\n{BOLD}{}{BOLD:#}", list.heading));
        if self.keyboard.is_none() {
            for item in &list.items {
                self.flag(&format!("{}={}", list.key, item.name), &item.description);
                if let Some((flag, meanings)) =
                    item.as_a_rule.as_ref().filter(|(_, meanings)| !meanings.is_empty())
                {
                    let flag = argument(&format!("{flag}{}", meanings[0])).into_owned();
                    let others = words::list(&meanings[1..], "or");
                    let others = if others.is_empty() { others } else { format!(" (or {others})") };
                    self.out.line(format_args!(
                        "      {DIM}if it is a rule: --answer {}{DIM:#}",
                        printable(&(flag + &others))
                    ));
                }
            }
            return None;
        }
        for (number, item) in (1..).zip(&list.items) {
            let line = format!(
                "  {number:>2}) {BOLD}{}{BOLD:#} {}",
                printable(&item.name),
                printable(&item.description)
            );
            self.out.line(line.trim_end());
        }
        self.ask(&format!("{} Type their numbers, or \"none\"", list.question), |typed| picked(typed, list))
    }
}

fn picked(typed: &str, list: &Checklist) -> Option<Vec<usize>> {
    if typed.eq_ignore_ascii_case("none") {
        return Some(Vec::new());
    }
    let index = |word: &str| {
        let by_number =
            word.parse::<usize>().ok().filter(|it| (1..=list.items.len()).contains(it)).map(|it| it - 1);
        by_number.or_else(|| list.items.iter().position(|item| item.name == word))
    };
    let indexes: Option<Vec<usize>> =
        typed.split([',', ' ']).filter(|word| !word.is_empty()).map(index).collect();
    indexes.filter(|it| !it.is_empty())
}
