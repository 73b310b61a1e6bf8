//! The thin shell that is generic in the position type. Behind it, positions are ids.
//!
//! Every cell that states a game compiles this file again with `numbering`, so they hold no solving.

use super::numbering::Numbering;
use super::{Budget, Given, Parting, Picture, Spent, Statement, Value, slips, value_of};
use crate::base::{Error, Result, error, guarded, heed_stop};
use serde::Serialize;
use std::any::Any;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(crate) trait Position: Clone + Eq + Hash + Serialize + Send + Sync + 'static {}
impl<P: Clone + Eq + Hash + Serialize + Send + Sync + 'static> Position for P {}

/// Why the rules could not be followed from a position.
pub(crate) enum Halt {
    Spent(Spent),
    /// What is wrong with them there.
    Mistake(Error),
}

impl From<Spent> for Halt {
    fn from(spent: Spent) -> Self {
        Self::Spent(spent)
    }
}

/// Positions, numbered as they are found, with their type erased. The main start is 0.
pub(crate) trait Numbered: Send + Sync {
    fn len(&self) -> u32;
    /// Numbers the starts.
    fn open(&mut self) -> Result<(), Spent>;
    /// Roughly the memory held.
    fn bytes(&self) -> u64;
    fn value(&self, id: u32) -> Result<Value>;
    fn given(&self) -> Given;
    /// What a position is called, if the user has a name or a board for it.
    fn own_label(&self, id: u32) -> Result<Option<String>>;
    fn move_name(&self, from: u32, to: u32) -> Result<Option<String>>;
    fn picture(&self, id: u32) -> Result<Option<Picture>>;
    /// Tells another thread which position the rules were last asked about; `None` while the time is
    /// going on their answer.
    fn onlooker(&self) -> Box<dyn Fn() -> Option<Result<Value>>>;
    /// The [`Numbering`] itself.
    fn erased(&self) -> &dyn Any;
}

impl dyn Numbered + '_ {
    pub fn typed<P: Position>(&self) -> &Numbering<P> {
        self.erased().downcast_ref().expect("a solution is asked only about its own type of position")
    }

    /// Calls the closure that was given to `option`.
    fn ask<T>(&self, option: &str, id: u32, call: &dyn Fn() -> T) -> Result<T> {
        guarded(call).map_err(|why| {
            let position = slips::name(self, id);
            error!(
                "The closure in {option} panicked at {position} ({why}); make it answer for every position."
            )
        })
    }
}

/// Finds the positions of a game or of a contest, by its `rules`.
pub(crate) struct Explorer<P, Rules> {
    pub rules: Rules,
    pub numbering: Numbering<P>,
    /// Whether the time is going on the rules' answer, and not on the rules.
    pub is_numbering: Arc<AtomicBool>,
    statement: Statement<P>,
    asking_about: Arc<Mutex<P>>,
    parting: OnceLock<Parting>,
}

impl<P: Position, Rules> Explorer<P, Rules> {
    pub fn new(statement: &Statement<P>, rules: Rules) -> Self {
        Self {
            rules,
            numbering: Numbering::new(Budget::new(statement.settings.limit)),
            is_numbering: Arc::default(),
            statement: statement.clone(),
            asking_about: Arc::new(Mutex::new(statement.starts[0][0].clone())),
            parting: OnceLock::new(),
        }
    }

    pub fn position(&self, id: u32) -> P {
        self.numbering.positions[id as usize].clone()
    }

    /// The position, noted as the one to blame should the rules panic or stall.
    pub fn turn_to(&self, id: u32) -> P {
        let position = self.position(id);
        self.asking_about.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&position);
        position
    }
}

impl<P: Position, Rules: Send + Sync> Numbered for Explorer<P, Rules> {
    fn len(&self) -> u32 {
        self.numbering.positions.len() as u32
    }

    fn open(&mut self) -> Result<(), Spent> {
        let given = std::mem::take(&mut self.statement.starts);
        let own = self.statement.own_starts.take().into_iter().flat_map(|starts| starts());
        for start in given.iter().flat_map(|batch| batch.iter().cloned()).chain(own) {
            heed_stop();
            self.numbering.number(start)?;
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        self.numbering.bytes
    }

    fn value(&self, id: u32) -> Result<Value> {
        value_of(&self.numbering.positions[id as usize])
    }

    fn given(&self) -> Given {
        self.statement.given()
    }

    fn own_label(&self, id: u32) -> Result<Option<String>> {
        match &self.statement.label {
            Some(label) => <dyn Numbered>::ask(self, ".label(…)", id, &|| Some(label(self.position(id)))),
            None => Ok(self.picture(id)?.and_then(|picture| picture.label())),
        }
    }

    fn move_name(&self, from: u32, to: u32) -> Result<Option<String>> {
        let Some(name) = &self.statement.move_name else { return Ok(None) };
        let named = || Some(name((self.position(from), self.position(to))));
        <dyn Numbered>::ask(self, ".move_names(…)", from, &named)
    }

    fn picture(&self, id: u32) -> Result<Option<Picture>> {
        let Some(picture) = &self.statement.picture else { return Ok(None) };
        let sketch =
            |id| <dyn Numbered>::ask(self, ".board(…) or .heaps(…)", id, &|| picture(self.position(id)));
        let parting =
            self.parting.get_or_init(|| sketch(0).map_or(Parting::Nothing, |start| Parting::of(&start)));
        let drawn = Picture::new(sketch(id)?, *parting);
        drawn.map(Some).map_err(|slip| error!("The picture of {} {slip}.", slips::name(self, id)))
    }

    fn onlooker(&self) -> Box<dyn Fn() -> Option<Result<Value>>> {
        let position = self.asking_about.clone();
        let is_numbering = self.is_numbering.clone();
        Box::new(move || {
            // After a panic the position is still the one at fault.
            position.clear_poison();
            let position = position.try_lock().ok()?;
            (!is_numbering.load(Relaxed)).then(|| value_of(&*position))
        })
    }

    fn erased(&self) -> &dyn Any {
        &self.numbering
    }
}
