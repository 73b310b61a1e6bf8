//! A contest in words.

use super::script::{Action, Arm, Chooser, Instruction, Offer, Script};
use crate::base::{joined, listed};
use crate::language::clause::Clause;
use crate::language::syntax::{Expression, Member};
use crate::language::words::typeset;

impl Script {
    /// The rules as they were understood: a sentence for each line of the opening, and a paragraph for each stage.
    pub(in crate::language) fn in_words(&self) -> Vec<String> {
        let sentence = |line: &Instruction| {
            let words = self.line_in_words(line);
            let mut letters = words.chars();
            format!(
                "{}{}.",
                joined(letters.next().into_iter().flat_map(char::to_uppercase), ""),
                letters.as_str()
            )
        };
        let mut sentences = Vec::from_iter(self.stages[0].body.iter().map(sentence));
        for stage in &self.stages[1..] {
            let arguments = if stage.arguments.is_empty() {
                String::new()
            } else {
                format!("({})", stage.arguments.join(", "))
            };
            sentences.push(format!(
                "At {}{arguments}: {}",
                stage.name,
                joined(stage.body.iter().map(sentence), " ")
            ));
        }
        sentences
    }

    fn line_in_words(&self, Instruction { clause, action }: &Instruction) -> String {
        let amounts = |verb: &str, amounts: &[Expression]| {
            let each = self
                .players
                .iter()
                .zip(amounts)
                .map(|(name, amount)| format!("{name} {verb} {}", typed(clause, amount)));
            listed(each, "and")
        };
        match action {
            Action::Let { name, value, .. } => format!("let {name} be {}", typed(clause, value)),
            Action::Gain(gains) => amounts("gains", gains),
            Action::Pay(payoffs) => amounts("gets", payoffs),
            Action::Go { stage, arguments, swaps, .. } => {
                let numbers = joined(arguments.iter().map(|argument| typed(clause, argument)), ", ");
                let numbers = if numbers.is_empty() { numbers } else { format!("({numbers})") };
                let seats = if *swaps { " with the seats exchanged" } else { "" };
                format!("play goes to {}{numbers}{seats}", self.stages[*stage].name)
            }
            Action::If(arms) => {
                let case = |arm: &Arm| match &arm.test {
                    Some(test) => format!("if {}, {}", typed(&arm.clause, test), self.body_in_words(arm)),
                    None => self.body_in_words(arm),
                };
                joined(arms.iter().map(case), "; otherwise ")
            }
            Action::Named(chooser, arms) => {
                let option = |arm: &Arm| {
                    let weight = arm
                        .weight
                        .as_ref()
                        .map(|weight| format!(" with weight {}", typed(&arm.clause, weight)));
                    format!(
                        "“{}”{}{} ({})",
                        arm.name,
                        weight.unwrap_or_default(),
                        proviso(arm),
                        self.body_in_words(arm)
                    )
                };
                format!("{} {}", self.chooses(clause, chooser), listed(arms.iter().map(option), "or"))
            }
            Action::Numbered { chooser, numbers, arm, .. } => {
                let sequel = if arm.body.is_empty() {
                    String::new()
                } else {
                    format!(", then {}", self.body_in_words(arm))
                };
                format!(
                    "{} {} {}{}{sequel}",
                    self.chooses(clause, chooser),
                    arm.name,
                    offer(clause, numbers),
                    proviso(arm)
                )
            }
        }
    }

    fn body_in_words(&self, arm: &Arm) -> String {
        let mut words = String::new();
        for (index, line) in arm.body.iter().enumerate() {
            words += match index.checked_sub(1).map(|before| &arm.body[before].action) {
                None => "",
                Some(Action::If(cases))
                    if cases.iter().all(|case| case.body.last().is_some_and(Instruction::is_final)) =>
                {
                    "; otherwise "
                }
                Some(_) => "; then ",
            };
            words += &self.line_in_words(line);
        }
        words
    }

    fn chooses(&self, clause: &Clause, chooser: &Chooser) -> String {
        match chooser {
            Chooser::Chance => "chance picks".to_owned(),
            Chooser::Seat(seat) => format!("{} chooses", self.players[*seat]),
            Chooser::Counted(number) => format!("player number {} chooses", typed(clause, number)),
        }
    }
}

fn typed(clause: &Clause, expression: &Expression) -> String {
    typeset(&clause.line.text(expression.span))
}

fn proviso(arm: &Arm) -> String {
    arm.test.as_ref().map(|test| format!(" if {}", typed(&arm.clause, test))).unwrap_or_default()
}

fn offer(clause: &Clause, offer: &Offer) -> String {
    match offer {
        Offer::Steps(steps) => {
            let [first, last, step] = &**steps;
            let by =
                if step.span == last.span { String::new() } else { format!(" by {}", typed(clause, step)) };
            format!("from {} to {}{by}", typed(clause, first), typed(clause, last))
        }
        Offer::Set(members) => {
            let member = |Member { first, last }: &Member| {
                joined([first].into_iter().chain(last).map(|end| typed(clause, end)), " to ")
            };
            format!("from {{{}}}", joined(members.iter().map(member), ", "))
        }
    }
}
