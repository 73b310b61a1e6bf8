//! The thin shell that is generic in the position type. Behind it, positions are ids.
//!
//! Every cell that states a game compiles this file again with `numbering`, so they hold no solving.

use super::budget::{Budget, Spent};
use super::coordinates::{Value, value_of};
use super::numbering::Numbering;
use super::picture::Picture;
use crate::base::error::{Error, Result};
use crate::base::host::heed_stop;
use crate::game::outcome::Outcome;
use crate::game::statement::Game;
use serde::Serialize;
use std::any::Any;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// What the rules say about a position.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Node {
    /// The game is over, with this outcome for the player to move.
    End(Outcome),
    /// Outside `within`, so not explored.
    Outside,
    /// There is at least one move.
    Open,
}

/// A game's positions, numbered as they are found. The main start is 0.
pub(crate) trait Graph: Any + Send + Sync {
    fn len(&self) -> u32;
    /// Numbers the starts.
    fn open(&mut self) -> Result<(), Spent>;
    /// Appends the moves from `id` to `moves`, numbering the positions that are new.
    fn discover(&mut self, id: u32, moves: &mut Vec<u32>) -> Result<Node, Spent>;
    /// Like `discover`, once all are numbered. `None` if the rules now lead somewhere new.
    fn revisit(&self, id: u32, moves: &mut Vec<u32>) -> Option<Node>;
    /// The error that the rules returned, once `discover` has said so.
    fn mistake(&self) -> Option<Error>;
    /// Roughly the memory held.
    fn bytes(&self) -> u64;
    fn value(&self, id: u32) -> Result<Value>;
    /// This and the next two call the user's closure, if there is one.
    fn label(&self, id: u32) -> Option<String>;
    fn move_name(&self, from: u32, to: u32) -> Option<String>;
    fn picture(&self, id: u32) -> Option<Result<Picture, String>>;
    /// Tells another thread which position `discover` was last asked about; `None` while it is
    /// busy with the rules' answer.
    fn onlooker(&self) -> Box<dyn Fn() -> Option<Result<Value>>>;
}

/// What `Game::new` learns about `P`, so that nothing later needs a bound on it.
pub(crate) struct Shell<P> {
    pub graph: fn(&Game<P>) -> Box<dyn Graph>,
    pub id: fn(&dyn Graph, &P) -> Option<u32>,
    pub position: fn(&dyn Graph, u32) -> P,
    pub value: fn(&P) -> Result<Value>,
}

impl<P> Clone for Shell<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Shell<P> {}

pub(crate) trait Position: Clone + Eq + Hash + Serialize + Send + Sync + 'static {}
impl<P: Clone + Eq + Hash + Serialize + Send + Sync + 'static> Position for P {}

pub(crate) fn shell<P: Position>() -> Shell<P> {
    fn numbered<P: Position>(graph: &dyn Graph) -> &Numbering<P> {
        let explorer = (graph as &dyn Any).downcast_ref::<Explorer<P>>();
        &explorer.expect("a shell meets only the graph it made").numbered
    }
    Shell {
        graph: |game| Box::new(Explorer::new(game)),
        id: |graph, position| numbered(graph).id(position),
        position: |graph, id| numbered::<P>(graph).positions[id as usize].clone(),
        value: value_of,
    }
}

struct Explorer<P> {
    game: Game<P>,
    numbered: Numbering<P>,
    batch: Vec<P>,
    mistake: Option<Error>,
    asking_about: Arc<Mutex<P>>,
    /// Whether the time is going on the rules' answer, and not on the rules.
    is_numbering: Arc<AtomicBool>,
}

impl<P: Position> Explorer<P> {
    fn position(&self, id: u32) -> P {
        self.numbered.positions[id as usize].clone()
    }

    fn new(game: &Game<P>) -> Self {
        let budget = Budget::new(game.options.limit);
        Self {
            game: game.clone(),
            numbered: Numbering::new(budget),
            batch: Vec::new(),
            mistake: None,
            asking_about: Arc::new(Mutex::new(game.starts[0][0].clone())),
            is_numbering: Arc::default(),
        }
    }
}

/// Keeps a flag raised while it lives, so that a panic lowers it too.
struct Raised<'a>(&'a AtomicBool);

impl<'a> Raised<'a> {
    #[inline]
    fn new(flag: &'a AtomicBool) -> Self {
        flag.store(true, Relaxed);
        Self(flag)
    }
}

impl Drop for Raised<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

/// Applies the rules to a position, handing its moves to `take`.
fn apply<P: Clone>(
    game: &Game<P>,
    position: P,
    batch: &mut Vec<P>,
    take: &mut dyn FnMut(&mut Vec<P>) -> bool,
) -> Result<Node> {
    let end = |outcome: Outcome| Node::End(if game.options.misere { outcome.flipped() } else { outcome });
    match game.ending.as_ref().and_then(|ending| ending(position.clone())) {
        Some(Outcome::Unknown) => return Ok(Node::Outside),
        Some(outcome) => return Ok(end(outcome)),
        None => {}
    }
    if let Some(outcome) =
        game.own_ending.as_ref().and_then(|ending| ending(position.clone(), game.options.misere))
    {
        return Ok(Node::End(outcome));
    }
    if game.within.as_ref().is_some_and(|within| !within(position.clone())) {
        return Ok(Node::Outside);
    }
    let mut any = false;
    (game.moves)(position, batch, &mut |batch| {
        any |= !batch.is_empty();
        take(batch)
    })?;
    Ok(if any { Node::Open } else { end(Outcome::Loss) })
}

impl<P: Position> Graph for Explorer<P> {
    fn len(&self) -> u32 {
        self.numbered.positions.len() as u32
    }

    fn open(&mut self) -> Result<(), Spent> {
        for batch in std::mem::take(&mut self.game.starts) {
            for start in batch.iter() {
                self.numbered.number(start.clone())?;
            }
        }
        for start in self.game.own_starts.take().into_iter().flat_map(|starts| starts()) {
            heed_stop();
            self.numbered.number(start)?;
        }
        Ok(())
    }

    fn discover(&mut self, id: u32, moves: &mut Vec<u32>) -> Result<Node, Spent> {
        let numbered = &mut self.numbered;
        let position = numbered.positions[id as usize].clone();
        self.asking_about.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&position);
        let most = moves.len() as u64 + numbered.budget.moves_from_one;
        let mut result = Ok(());
        let node = apply(&self.game, position, &mut self.batch, &mut |batch| {
            let _numbering = Raised::new(&self.is_numbering);
            result = numbered.number_all(batch, moves);
            if moves.len() as u64 > most {
                result = Err(Spent::Moves);
            }
            result.is_ok()
        });
        result?;
        node.map_err(|mistake| {
            self.mistake = Some(mistake);
            Spent::Mistake
        })
    }

    fn revisit(&self, id: u32, moves: &mut Vec<u32>) -> Option<Node> {
        let position = self.numbered.positions[id as usize].clone();
        let mut known = true;
        let node =
            apply(&self.game, position, &mut Vec::with_capacity(Game::<P>::BATCH_SIZE), &mut |batch| {
                known = self.numbered.look_up(batch, moves);
                batch.clear();
                known
            });
        node.ok().filter(|_| known)
    }

    fn mistake(&self) -> Option<Error> {
        self.mistake.clone()
    }

    fn bytes(&self) -> u64 {
        self.numbered.bytes
    }

    fn value(&self, id: u32) -> Result<Value> {
        value_of(&self.numbered.positions[id as usize])
    }

    fn label(&self, id: u32) -> Option<String> {
        self.game.reading.label.as_ref().map(|label| label(self.position(id)))
    }

    fn move_name(&self, from: u32, to: u32) -> Option<String> {
        self.game.reading.move_name.as_ref().map(|name| name((self.position(from), self.position(to))))
    }

    fn picture(&self, id: u32) -> Option<Result<Picture, String>> {
        self.game.reading.picture.as_ref().map(|picture| picture(self.position(id)))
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
}
