//! The part of a contest that is generic in the position type. It copies each position's rule into the [`Arena`].

use super::amount::Number;
use super::arena::{Arena, Target};
use super::next::{Decider, Next, OnTheWay, Step, added};
use crate::base::{Error, Result, error};
use crate::positions::{Explorer, Halt, Numbered, Position, Spent, slips};
use std::borrow::Cow;
use std::sync::Arc;

pub(super) type Rule<P> = Arc<dyn Fn(P) -> Result<Next<P>> + Send + Sync>;

pub(crate) trait Unfolding: Numbered {
    fn arena(&mut self) -> &mut Arena;
    /// Copies a position's rule. Each must be asked for once, in order.
    fn discover(&mut self, id: u32) -> Result<(), Halt>;
    /// Lets the rules add to the error of having run away at a position.
    fn blame(&self, id: u32, error: Error) -> Error;
}

pub(super) struct Copier<P> {
    rule: Rule<P>,
    blame: fn(&P, Error) -> Error,
    arena: Arena,
}

impl<P> Copier<P> {
    pub fn new(rule: Rule<P>, blame: fn(&P, Error) -> Error) -> Self {
        Self { rule, blame, arena: Arena::default() }
    }
}

enum Flaw {
    Spent(Spent),
    /// It follows the position in a sentence.
    Complaint(String),
}

impl From<String> for Flaw {
    fn from(complaint: String) -> Self {
        Self::Complaint(complaint)
    }
}

fn gains(on_the_way: &Option<Box<OnTheWay>>) -> &[Number] {
    on_the_way.as_ref().map_or(&[], |on_the_way| &on_the_way.gains)
}

fn with_carried<'a>(amounts: &'a [Number], carried: &[Number]) -> Result<Cow<'a, [Number]>, String> {
    if carried.is_empty() { Ok(amounts.into()) } else { added(carried.to_vec(), amounts).map(Cow::Owned) }
}

fn branch_name<'a>(decider: &'a Decider, index: usize, on_the_way: &'a Option<Box<OnTheWay>>) -> &'a str {
    match decider {
        Decider::Player { names, ends, .. } => {
            &names[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]]
        }
        Decider::Chance { .. } => on_the_way.as_ref().and_then(|way| way.name.as_deref()).unwrap_or_default(),
    }
}

impl<P: Position> Unfolding for Explorer<P, Copier<P>> {
    fn arena(&mut self) -> &mut Arena {
        &mut self.rules.arena
    }

    fn blame(&self, id: u32, error: Error) -> Error {
        (self.rules.blame)(&self.position(id), error)
    }

    fn discover(&mut self, id: u32) -> Result<(), Halt> {
        let rule = &(self.rules.rule)(self.turn_to(id)).map_err(Halt::Mistake)?;
        self.copy(rule).map_err(|flaw| match (flaw, slips::name(self, id).as_str()) {
            (Flaw::Spent(spent), _) => Halt::Spent(spent),
            (Flaw::Complaint(complaint), "()") => Halt::Mistake(error!("In this tree {complaint}.")),
            (Flaw::Complaint(complaint), at) => Halt::Mistake(error!("At position {at}, {complaint}.")),
        })
    }
}

impl<P: Position> Explorer<P, Copier<P>> {
    /// It goes breadth first, so that a nested node's id is known as soon as it is met.
    fn copy(&mut self, rule: &Next<P>) -> Result<(), Flaw> {
        let first_node = self.arena().len();
        self.arena().begin_position();
        let mut nodes = Vec::with_capacity(8);
        nodes.push(rule);
        let mut done = 0;
        while let Some(&next) = nodes.get(done) {
            // No branch leads to the top of a rule, so a gain there is paid on the way out.
            let carried = if done == 0 { gains(&next.on_the_way) } else { &[] };
            done += 1;
            match &next.step {
                Step::Fault(complaint) => return Err(complaint.clone().into()),
                Step::Pay(amounts) => self.arena().add_ending(&with_carried(amounts, carried)?)?,
                Step::Goto(_) | Step::Swap(_) => {
                    self.arena().add_forward();
                    let target = self.target(next, first_node, &mut nodes)?;
                    self.arena().add_edge(target, "", carried)?;
                }
                Step::Fork(fork) => {
                    self.arena().add_fork(&fork.decider);
                    for (index, branch) in fork.branches.iter().enumerate() {
                        let target = self.target(branch, first_node, &mut nodes)?;
                        let name = branch_name(&fork.decider, index, &branch.on_the_way);
                        self.arena().add_edge(
                            target,
                            name,
                            &with_carried(gains(&branch.on_the_way), carried)?,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    fn target<'a>(
        &mut self,
        next: &'a Next<P>,
        first_node: u32,
        nodes: &mut Vec<&'a Next<P>>,
    ) -> Result<Target, Flaw> {
        let (Step::Goto(position) | Step::Swap(position)) = &next.step else {
            nodes.push(next);
            return Ok(Target::Nested { node: first_node + nodes.len() as u32 - 1 });
        };
        let id = match self.numbering.id(position) {
            Some(id) => id,
            None => self.numbering.number(position.clone()).map_err(Flaw::Spent)?,
        };
        Ok(Target::Position { id, swaps: matches!(next.step, Step::Swap(_)) })
    }
}
