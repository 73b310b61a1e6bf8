//! A contest in words.

use super::script::{Action, Arm, Chooser, Instruction, Offer, Script};
use crate::base::{clipped, joined, listed};
use crate::language::clause::Clause;
use crate::language::evaluation::Values;
use crate::language::exact::Exact;
use crate::language::syntax::{Expression, Member};
use crate::language::words::{Bullet, typeset};

impl Script {
    /// The rules as they were understood: the opening's lines, and then each stage.
    pub(in crate::language) fn in_words(&self) -> Vec<Bullet> {
        let mut points = self.block_in_words(&self.stages[0].body);
        for stage in &self.stages[1..] {
            let heading = format!("At {}", called(&stage.name, joined(&stage.arguments, ", ")));
            points.push(self.led_by(heading, &stage.body));
        }
        points
    }

    fn block_in_words(&self, block: &[Instruction]) -> Vec<Bullet> {
        let mut points = Vec::new();
        let mut may_have_left = false;
        for line in block {
            let mut own = self.line_in_words(line);
            if may_have_left {
                own[0].words.insert_str(0, "otherwise, ");
            }
            may_have_left = matches!(&line.action, Action::If(cases) if cases.iter().all(Arm::is_final));
            points.extend(own);
        }
        points
    }

    /// A block of one line shares its point with the words that lead to it.
    fn led_by(&self, words: String, block: &[Instruction]) -> Bullet {
        match <[Bullet; 1]>::try_from(self.block_in_words(block)) {
            Ok([only]) => Bullet { words: format!("{words}: {}", only.words), ..only },
            Err(cases) => Bullet { words, cases },
        }
    }

    fn line_in_words(&self, Instruction { clause, action }: &Instruction) -> Vec<Bullet> {
        let amounts = |verb: &str, amounts: &[Expression]| {
            let share = |(name, amount)| format!("{name} {verb} {}", typed(clause, amount));
            Bullet::plain(listed(self.players.iter().zip(amounts).map(share), "and"))
        };
        vec![match action {
            Action::Let { name, value, .. } => {
                Bullet::plain(format!("let {name} be {}", typed(clause, value)))
            }
            Action::Gain(gains) => amounts("gains", gains),
            Action::Pay(payoffs) => amounts("gets", payoffs),
            Action::Go { stage, arguments, swaps, .. } => {
                let numbers = joined(arguments.iter().map(|argument| typed(clause, argument)), ", ");
                let seats = match &self.players[..] {
                    [one, other] if *swaps => format!(", with {one} and {other} changing places"),
                    _ => String::new(),
                };
                Bullet::plain(format!("play goes to {}{seats}", called(&self.stages[*stage].name, numbers)))
            }
            Action::If(arms) => {
                let case = |(index, arm): (usize, &Arm)| {
                    let lead = if index == 0 { "" } else { "otherwise" };
                    self.led_by(format!("{lead}{}", proviso(arm)).trim_start().to_owned(), &arm.body)
                };
                return arms.iter().enumerate().map(case).collect();
            }
            Action::Named(chooser, arms) => {
                let option = |(arm, odds): (&Arm, String)| {
                    self.led_by(format!("“{}”{odds}{}", arm.name, proviso(arm)), &arm.body)
                };
                let is_even = matches!(chooser, Chooser::Chance) && arms[0].weight.is_none();
                let odds = if is_even { ", at equal odds," } else { "" };
                let words = format!("{}{odds} one of these", self.chooses(clause, chooser));
                Bullet { words, cases: arms.iter().zip(odds_in_words(arms)).map(option).collect() }
            }
            Action::Numbered { chooser, numbers, arm, .. } => {
                let who = self.chooses(clause, chooser);
                self.led_by(
                    format!("{who} {} {}{}", arm.name, offer(clause, numbers), proviso(arm)),
                    &arm.body,
                )
            }
        }]
    }

    fn chooses(&self, clause: &Clause, chooser: &Chooser) -> String {
        match chooser {
            Chooser::Chance => "chance picks".to_owned(),
            Chooser::Seat(seat) => format!("{} chooses", self.players[*seat]),
            Chooser::Counted(number) => format!("player number {} chooses", typed(clause, number)),
        }
    }
}

fn called(stage: &str, arguments: String) -> String {
    if arguments.is_empty() { stage.to_owned() } else { format!("{stage}({arguments})") }
}

fn typed(clause: &Clause, expression: &Expression) -> String {
    typeset(&clause.line.text(expression.span))
}

/// For each outcome, its probability if that is the same at every position, or else any weight as it was typed.
fn odds_in_words(arms: &[Arm]) -> Vec<String> {
    let constant =
        |arm: &Arm| Values::default().number(arm.weight.as_ref().filter(|_| arm.test.is_none())?).ok();
    let add = |total: Exact, arm| total.combined("+", &constant(arm)?).ok();
    let total = arms.iter().try_fold(Exact::Whole(0), add);
    let probability = |arm| constant(arm)?.combined("/", total.as_ref()?).ok();
    let in_words = |arm| match (probability(arm), &arm.weight) {
        (Some(probability), _) => format!(" with probability {}", clipped(&probability.to_string(), 40)),
        (None, Some(weight)) => format!(" with weight {}", typed(&arm.clause, weight)),
        (None, None) => String::new(),
    };
    arms.iter().map(in_words).collect()
}

fn proviso(arm: &Arm) -> String {
    arm.test.as_ref().map(|test| format!(" if {}", typed(&arm.clause, test))).unwrap_or_default()
}

fn offer(clause: &Clause, offer: &Offer) -> String {
    match offer {
        Offer::Steps(steps) => {
            let [first, last, step] = &**steps;
            let by = if step.span == last.span { "1".to_owned() } else { typed(clause, step) };
            format!("from {} to {}, in steps of {by}", typed(clause, first), typed(clause, last))
        }
        Offer::Set(members) => {
            let member = |Member { first, last }: &Member| {
                joined([first].into_iter().chain(last).map(|end| typed(clause, end)), " to ")
            };
            format!("from {{{}}}", joined(members.iter().map(member), ", "))
        }
    }
}
