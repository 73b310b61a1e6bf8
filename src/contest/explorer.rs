//! The thin shell of a contest that is generic in the position type. It numbers positions, and copies each
//! one's rule into the [`Arena`].

use super::amount::Number;
use super::arena::{Arena, Target};
use super::next::{Decider, Next, OnTheWay, Step, added};
use crate::base::error::{Error, Result};
use crate::positions::budget::{Budget, Spent};
use crate::positions::coordinates::{Value, value_of};
use crate::positions::graph::{Graph, Node, Position};
use crate::positions::numbering::Numbering;
use crate::positions::picture::Picture;
use crate::positions::reading::Reading;
use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

/// A contest's rules, as far as they depend on the type of position.
pub(crate) struct Closures<P> {
    /// The first batch holds only the main start.
    pub starts: Vec<Arc<Vec<P>>>,
    pub rule: Arc<dyn Fn(P) -> Result<Next<P>> + Send + Sync>,
    pub reading: Reading<P>,
}

impl<P> Clone for Closures<P> {
    fn clone(&self) -> Self {
        Self { starts: self.starts.clone(), rule: self.rule.clone(), reading: self.reading.clone() }
    }
}

/// A [`Graph`] that puts each position's rule in an arena, and not its moves in a list. It must be asked
/// to `discover` each position once, in order.
pub(crate) trait Unfolding: Graph {
    fn arena(&mut self) -> &mut Arena;
    /// What is wrong with the rule last discovered, to complete a sentence that begins with its position.
    fn complaint(&mut self) -> Option<String>;
    /// The id of a position, which must be of the contest's own type.
    fn id(&self, position: &dyn Any) -> Option<u32>;
}

/// What `Contest::new` learns about `P`, so that nothing later needs a bound on it.
pub(crate) struct Shell<P> {
    pub unfolding: fn(&Closures<P>, Budget) -> Box<dyn Unfolding>,
    pub id: fn(&dyn Unfolding, &P) -> Option<u32>,
    pub value: fn(&P) -> Result<Value>,
    pub weight: fn(&P) -> u64,
}

impl<P> Clone for Shell<P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

pub(super) fn shell<P: Position>() -> Shell<P> {
    Shell {
        unfolding: |closures, budget| {
            Box::new(Explorer {
                closures: closures.clone(),
                numbered: Numbering::new(budget),
                arena: Arena::default(),
                complaint: None,
                mistake: None,
                asking_about: Arc::new(Mutex::new(closures.starts[0][0].clone())),
            })
        },
        id: |unfolding, position| unfolding.id(position),
        value: value_of,
        weight: crate::positions::budget::weight,
    }
}

struct Explorer<P> {
    closures: Closures<P>,
    numbered: Numbering<P>,
    arena: Arena,
    complaint: Option<String>,
    mistake: Option<Error>,
    asking_about: Arc<Mutex<P>>,
}

enum Halt {
    Spent(Spent),
    Complaint(String),
}

impl From<String> for Halt {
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

impl<P: Position> Explorer<P> {
    fn position(&self, id: u32) -> P {
        self.numbered.positions[id as usize].clone()
    }

    /// Copies a rule breadth first, so that a nested node's id is known as soon as it is met.
    fn copy(&mut self, rule: &Next<P>) -> Result<(), Halt> {
        let first_node = self.arena.len();
        self.arena.begin_position();
        let mut nodes = Vec::with_capacity(8);
        nodes.push(rule);
        let mut done = 0;
        while let Some(&next) = nodes.get(done) {
            // No branch leads to the top of a rule, so a gain there is paid on the way out.
            let carried = if done == 0 { gains(&next.on_the_way) } else { &[] };
            done += 1;
            match &next.step {
                Step::Fault(complaint) => return Err(complaint.clone().into()),
                Step::Pay(amounts) => self.arena.add_ending(&with_carried(amounts, carried)?)?,
                Step::Goto(_) | Step::Swap(_) => {
                    self.arena.add_forward();
                    let target = self.target(next, first_node, &mut nodes)?;
                    self.arena.add_branch(target, "", carried)?;
                }
                Step::Fork(fork) => {
                    self.arena.add_fork(&fork.decider);
                    for (index, branch) in fork.branches.iter().enumerate() {
                        let target = self.target(branch, first_node, &mut nodes)?;
                        let name = branch_name(&fork.decider, index, &branch.on_the_way);
                        self.arena.add_branch(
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
    ) -> Result<Target, Halt> {
        let (Step::Goto(position) | Step::Swap(position)) = &next.step else {
            nodes.push(next);
            return Ok(Target::Nested { node: first_node + nodes.len() as u32 - 1 });
        };
        let id = match self.numbered.id(position) {
            Some(id) => id,
            None => self.numbered.number(position.clone()).map_err(Halt::Spent)?,
        };
        Ok(Target::Position { id, swaps: matches!(next.step, Step::Swap(_)) })
    }
}

impl<P: Position> Unfolding for Explorer<P> {
    fn arena(&mut self) -> &mut Arena {
        &mut self.arena
    }

    fn complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    fn id(&self, position: &dyn Any) -> Option<u32> {
        self.numbered.id(position.downcast_ref()?)
    }
}

impl<P: Position> Graph for Explorer<P> {
    fn len(&self) -> u32 {
        self.numbered.positions.len() as u32
    }

    fn open(&mut self) -> Result<(), Spent> {
        let starts = std::mem::take(&mut self.closures.starts);
        starts
            .iter()
            .flat_map(|batch| batch.iter())
            .try_for_each(|start| self.numbered.number(start.clone()).map(drop))
    }

    fn discover(&mut self, id: u32, _: &mut Vec<u32>) -> Result<Node, Spent> {
        let position = self.position(id);
        self.asking_about.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&position);
        let rule = (self.closures.rule)(position).map_err(|mistake| {
            self.mistake = Some(mistake);
            Spent::Mistake
        })?;
        match self.copy(&rule) {
            Ok(()) => {}
            Err(Halt::Complaint(complaint)) => self.complaint = Some(complaint),
            Err(Halt::Spent(spent)) => return Err(spent),
        }
        Ok(Node::Open)
    }

    /// The arena keeps every rule, so none is asked for twice.
    fn revisit(&self, _: u32, _: &mut Vec<u32>) -> Option<Node> {
        None
    }

    fn mistake(&self) -> Option<Error> {
        self.mistake.clone()
    }

    fn bytes(&self) -> u64 {
        self.numbered.bytes + self.arena.bytes()
    }

    fn value(&self, id: u32) -> Result<Value> {
        value_of(&self.numbered.positions[id as usize])
    }

    fn label(&self, id: u32) -> Option<String> {
        self.closures.reading.label.as_ref().map(|label| label(self.position(id)))
    }

    fn move_name(&self, _: u32, _: u32) -> Option<String> {
        None
    }

    fn picture(&self, id: u32) -> Option<Result<Picture, String>> {
        self.closures.reading.picture.as_ref().map(|picture| picture(self.position(id)))
    }

    fn onlooker(&self) -> Box<dyn Fn() -> Option<Result<Value>>> {
        let position = self.asking_about.clone();
        Box::new(move || Some(value_of(&*position.lock().unwrap_or_else(PoisonError::into_inner))))
    }
}
