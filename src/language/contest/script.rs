//! A contest that has been read.

use crate::language::clause::Clause;
use crate::language::syntax::{Expression, Member};

#[derive(Default)]
pub(crate) struct Script {
    pub players: Vec<String>,
    /// The first is the opening: the lines that are in no stage.
    pub(super) stages: Vec<StageRule>,
    /// Every `go` and `swap`.
    pub(super) exits: Vec<Clause>,
    /// The arguments of all the stages, each once.
    pub(super) columns: Vec<Coordinate>,
    /// The largest whole number that is typed anywhere, or that a parameter has.
    pub(super) largest_typed: i128,
}

pub(super) struct StageRule {
    pub heading: Clause,
    pub name: String,
    pub arguments: Vec<String>,
    /// How many values it holds: its arguments, and then what is chosen or given by `let`.
    pub slots: usize,
    pub body: Vec<Instruction>,
}

pub(super) struct Coordinate {
    pub name: String,
    /// If not, even its whole values are shown as decimals, so that its column has one type.
    pub is_whole: bool,
}

pub(super) struct Instruction {
    pub clause: Clause,
    pub action: Action,
}

pub(super) enum Action {
    Let {
        name: String,
        slot: usize,
        value: Expression,
    },
    Gain(Vec<Expression>),
    Pay(Vec<Expression>),
    Go {
        stage: usize,
        arguments: Vec<Expression>,
        swaps: bool,
        exit: usize,
    },
    /// The first whose test holds is followed.
    If(Vec<Arm>),
    Named(Chooser, Vec<Arm>),
    /// The arm is followed for each number, and has the name of the slot.
    Numbered {
        chooser: Chooser,
        slot: usize,
        numbers: Offer,
        arm: Box<Arm>,
    },
}

pub(super) enum Chooser {
    Chance,
    Seat(usize),
    /// The `i` of `player(i)`.
    Counted(Expression),
}

pub(super) enum Offer {
    /// From, to and by.
    Steps(Box<[Expression; 3]>),
    Set(Vec<Member>),
}

/// A case of an `if`, an option or an outcome. If its body does not end play, the lines after it follow.
pub(super) struct Arm {
    pub clause: Clause,
    pub name: String,
    pub weight: Option<Expression>,
    pub test: Option<Expression>,
    pub body: Vec<Instruction>,
}

impl Arm {
    pub fn is_final(&self) -> bool {
        self.body.last().is_some_and(Instruction::is_final)
    }
}

impl Instruction {
    /// Whether play never passes on to the next line.
    pub fn is_final(&self) -> bool {
        match &self.action {
            Action::Let { .. } | Action::Gain(_) => false,
            Action::Pay(_) | Action::Go { .. } => true,
            Action::If(arms) => arms.iter().all(Arm::is_final) && arms.iter().any(|arm| arm.test.is_none()),
            Action::Named(_, arms) => arms.iter().all(Arm::is_final),
            Action::Numbered { arm, .. } => arm.is_final(),
        }
    }
}
