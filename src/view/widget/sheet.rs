//! A solved game as plain data for the script. `Data` in `script/data.js` is its other half.

use super::{Badge, MoveNote, OnPage, PositionNote};
use crate::base::{Result, bail, grouped, heed_stop};
use crate::game::{Id, Outcome, Solved};
use crate::positions::Picture;
use crate::view::seam::{Branch, SolvedGame, move_names};
use indexmap::IndexSet;
use serde::{Serialize, Serializer};

const MOST_POSITIONS: usize = 25_000;
const MOST_MOVES: u64 = 1_500_000;
const MOST_TEXT_BYTES: usize = 5_000_000;

/// Positions are indices: the rows come first, then whatever else they reach. Numbers travel as
/// text or as small offsets, since JavaScript rounds integers past 2^53.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sheet {
    #[serde(skip)]
    pub ids: IndexSet<Id>,
    pub rows: usize,
    pub start: usize,
    pub labels: Vec<String>,
    /// Empty if the game has none.
    pub pictures: Vec<Picture>,
    pub moves: Vec<Vec<usize>>,
    /// The player to move at each position. Empty unless they all settle that.
    pub movers: Vec<usize>,
    /// For each position, its index in `position_notes`.
    notes_at: Vec<usize>,
    /// For each of `moves`, its index in `move_notes`.
    notes_on: Vec<Vec<usize>>,
    #[serde(serialize_with = "in_order")]
    position_notes: IndexSet<PositionNote>,
    #[serde(serialize_with = "in_order")]
    move_notes: IndexSet<MoveNote>,
    #[serde(skip)]
    text_bytes: usize,
}

fn in_order<S: Serializer>(notes: &IndexSet<impl Serialize>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(notes)
}

pub(super) fn refuse_too_many_moves(count: u64) -> Result<()> {
    if count > MOST_MOVES {
        bail!("This game passes a widget's limit of {} moves; solve a smaller game.", grouped(MOST_MOVES));
    }
    Ok(())
}

impl Sheet {
    /// Every row of the table, with all its moves.
    pub fn whole(game: &Solved) -> Result<Self> {
        Self::new(game, game.rows_within(MOST_POSITIONS, "a widget")?.collect(), &|id| game.branches(id))
    }

    /// The `rows`, and all that they reach by the moves of `branches_from`.
    pub fn new(
        game: &dyn OnPage,
        rows: Vec<Id>,
        branches_from: &dyn Fn(Id) -> Result<Vec<Branch>>,
    ) -> Result<Self> {
        let mut sheet = Self { rows: rows.len(), ids: rows.into_iter().collect(), ..Self::default() };
        sheet.start = sheet.ids.insert_full(game.opening().to).0;
        let mut move_count = 0;
        while let Some(&id) = sheet.ids.get_index(sheet.moves.len()) {
            heed_stop();
            let branches = branches_from(id)?;
            move_count += branches.len() as u64;
            refuse_too_many_moves(move_count)?;
            let note = PositionNote::new(game, id)?;
            let mut moves = Vec::new();
            let judged = game.verdicts(id, &branches)?.into_iter().zip(move_names(game, id, &branches)?);
            for (branch, (verdict, name)) in branches.iter().zip(judged) {
                let note = MoveNote { name, ..MoveNote::new(game, id, note.mover, branch, verdict) };
                moves.push((sheet.ids.insert_full(branch.to).0, note));
            }
            sheet.pictures.extend(game.picture_of(id)?);
            let label = if note.is_position { game.label_of(id)? } else { String::new() };
            sheet.push(label, note, moves)?;
        }
        Ok(sheet)
    }

    /// Adds the next position, with the index that each move leads to.
    pub fn push(&mut self, label: String, note: PositionNote, moves: Vec<(usize, MoveNote)>) -> Result<()> {
        self.text_bytes += label.len();
        self.labels.push(label);
        self.notes_at.push(self.position_notes.insert_full(note).0);
        self.moves.push(moves.iter().map(|(to, _)| *to).collect());
        let mut notes_on = Vec::new();
        for (_, note) in moves {
            let name_bytes = note.name.as_ref().map_or(0, String::len);
            let (index, is_new) = self.move_notes.insert_full(note);
            notes_on.push(index);
            if is_new {
                self.text_bytes += name_bytes;
            }
        }
        self.notes_on.push(notes_on);
        if self.text_bytes > MOST_TEXT_BYTES {
            let most = grouped(MOST_TEXT_BYTES);
            bail!("This game passes a widget's limit of {most} bytes of labels; give a shorter .label(…).");
        }
        Ok(())
    }

    pub fn move_name(&self, from: usize, place: usize) -> Option<&str> {
        self.move_notes[self.notes_on[from][place]].name.as_deref()
    }

    /// Notes who moves at each position, if no two ways from the start disagree about it.
    pub fn settle_turns(&mut self) {
        let mut neighbours = self.moves.clone();
        for (from, targets) in self.moves.iter().enumerate() {
            targets.iter().for_each(|&to| neighbours[to].push(from));
        }
        let mut movers = vec![None; self.moves.len()];
        let mut waiting = vec![(self.start, 0)];
        while let Some((position, mover)) = waiting.pop() {
            match movers[position].replace(mover) {
                None => waiting.extend(neighbours[position].iter().map(|&next| (next, 1 - mover))),
                Some(earlier) if earlier != mover => return,
                Some(_) => {}
            }
        }
        self.movers = movers.into_iter().collect::<Option<_>>().unwrap_or_default();
    }

    /// The marks of the outcomes that occur.
    pub fn legend(&self) -> Vec<Badge> {
        let marks = Outcome::ALL.map(Badge::of);
        let occurs = |mark: &Badge| self.position_notes.iter().any(|note| note.mark.as_ref() == Some(mark));
        marks.into_iter().filter(occurs).collect()
    }
}
