//! An octal code. Digit k says what may be left after taking k counters: 1 for no heap, 2 for one and 4 for two, added up.

use crate::base::{Result, bail, clipped, joined, listed};
use crate::language::rulebook::MOST_TAKEN;
use std::fmt;

#[derive(Clone, PartialEq)]
pub(super) struct Code {
    /// From the one before the point, and with no zeros at the end.
    digits: Vec<u8>,
}

impl Code {
    pub fn read(text: &str) -> Result<Self> {
        let shown = clipped(text.trim(), 40);
        let bare = String::from_iter(text.split_whitespace());
        let Some((whole, fraction)) = bare.split_once(['.', ',', '·', '•']) else {
            bail!("The code \"{shown}\" has no point; write it as \"0.77\".");
        };
        if fraction.contains(['…', '.', '(', '\u{305}', '\u{307}']) {
            bail!(
                "The code \"{shown}\" goes on for ever; write out its digits, or state the rule with splitting(…)."
            );
        } else if let Some(stray) = whole.chars().chain(fraction.chars()).find(|digit| !digit.is_digit(8)) {
            bail!(
                "The code \"{shown}\" has \"{stray}\", which is no octal digit; use 0 to 7, as in \"0.77\"."
            );
        }
        let first = match whole {
            "" | "0" => 0,
            "4" => 4,
            _ => bail!(
                "The code \"{shown}\" lets a move take nothing without splitting a heap, so play would never end; put 0 or 4 before the point."
            ),
        };
        let digits = Vec::from_iter(
            [first].into_iter().chain(fraction.trim_end_matches('0').bytes().map(|digit| digit - b'0')),
        );
        if digits.len() > MOST_TAKEN + 1 {
            bail!(
                "The code \"{shown}\" has more than {MOST_TAKEN} digits, which is the limit; state the rule with splitting(…)."
            );
        }
        if digits == [0] {
            bail!("The code \"{shown}\" allows no move; give it a digit above 0, as in \"0.77\".");
        }
        Ok(Self { digits })
    }

    pub fn most_taken(&self) -> usize {
        self.digits.len() - 1
    }

    /// The amounts whose taking may leave so many heaps.
    pub fn takes(&self, heaps_left: u8) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(move |&taken| self.digits[taken] >> heaps_left & 1 == 1)
    }

    /// What a move may leave of a heap, the smaller part first, if that is at most `largest_part`. A part of 0 is no heap.
    pub fn parts(&self, heap: u64, largest_part: u64) -> impl Iterator<Item = [u64; 2]> {
        (0..=heap).zip(&self.digits).flat_map(move |(taken, &digit)| {
            let rest = heap - taken;
            let whole = (digit & if rest == 0 { 1 } else { 2 } != 0).then_some([0, rest]);
            let last = if digit & 4 == 0 { 0 } else { largest_part.min(rest / 2) };
            whole.into_iter().chain((1..=last).map(move |part| [part, rest - part]))
        })
    }

    pub fn title(&self) -> String {
        match self.to_string().as_str() {
            "0.77" => "Kayles".to_owned(),
            "0.137" => "Dawson's chess".to_owned(),
            "0.07" => "Dawson's Kayles".to_owned(),
            "0.6" => "Officers".to_owned(),
            code => format!("The octal game {code}"),
        }
    }

    /// A move, to follow "In turn,".
    pub fn in_words(&self) -> String {
        let kinds = (1..8).filter_map(|digit| {
            let takes = Vec::from_iter((0..self.digits.len()).filter(|&taken| self.digits[taken] == digit));
            let left = (0..3)
                .filter(|left| digit >> left & 1 == 1)
                .map(|left| ["no heap", "one heap", "two heaps"][left]);
            (!takes.is_empty())
                .then(|| format!("take {} from a heap, leaving {}", listed(takes, "or"), listed(left, "or")))
        });
        joined(kinds, "; or ")
    }

    /// As [`Rules`](crate::Rules) reads it.
    pub fn text(&self) -> Vec<String> {
        let lines = [
            "n -> 0 and 0 if n in",
            "n -> a and 0 if a >= 1 and n - a in",
            "n -> a and b if 1 <= a <= b and n - a - b in",
        ];
        let used = (0..).zip(lines).filter(|&(left, _)| self.takes(left).next().is_some());
        used.map(|(left, line)| format!("{line} {{{}}}", joined(self.takes(left), ", "))).collect()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = if self.digits.len() > 1 { joined(&self.digits[1..], "") } else { "0".to_owned() };
        write!(f, "{}.{fraction}", self.digits[0])
    }
}
