//! A theorem's stored form. Nothing is taken on trust when it is loaded.

use super::check::automaton::Automaton;
use super::check::certificate::Certificate;
use super::octal::octal_code;
use super::prove::{LARGE_TABLE_STEPS, judge};
use super::search::refute::at_position;
use super::sentence::print::typed_term;
use super::theorem::{Proof, Standing, Theorem};
use crate::base::{Exhausted, Result, Version, Work, bail, error, refusal};
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::outline::Outline;
use crate::language::parser::Origin;
use crate::language::rulebook::Rulebook;
use crate::language::rulebook::widened;
use crate::sequence::Pattern;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

const MOST_MEASURES: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTheorem {
    version: Version,
    rules: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    standing: StoredStanding,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum StoredStanding {
    Proved(StoredProof),
    Periodic(Pattern),
    Refuted(Vec<u64>),
    Unproved(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredProof {
    formula: Option<String>,
    ranking: Vec<String>,
    numeration: Numeration,
    arrows: Vec<Vec<u32>>,
    accepting: Vec<bool>,
}

impl Serialize for Theorem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let book = &self.mover.book;
        let standing = match &*self.standing {
            Standing::Proved(proof) => {
                let Certificate { ranking, lost, .. } = &proof.certificate;
                StoredStanding::Proved(StoredProof {
                    formula: proof.formula.clone(),
                    ranking: ranking.iter().map(|measure| typed_term(measure, &book.names)).collect(),
                    numeration: lost.numeration,
                    arrows: lost.arrows.chunks(lost.width).map(<[u32]>::to_vec).collect(),
                    accepting: lost.accepting.clone(),
                })
            }
            Standing::Periodic(pattern) => StoredStanding::Periodic(pattern.clone()),
            Standing::Refuted(refutation) => StoredStanding::Refuted(refutation.position.clone()),
            Standing::Unproved(reason) => StoredStanding::Unproved(reason.clone()),
        };
        StoredTheorem {
            version: Version,
            rules: book.outline.text.clone(),
            claim: self.claim.clone(),
            standing,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Theorem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        loaded(StoredTheorem::deserialize(deserializer)?).map_err(refusal)
    }
}

fn loaded(stored: StoredTheorem) -> Result<Theorem> {
    let outline = Arc::new(Outline::read(&stored.rules)?);
    let mover = &MoveLister::new(Arc::new(Rulebook::read(outline, Origin::StoredTheorem)?));
    let claim = stored.claim.as_deref();
    if let Some(claim) = claim {
        mover.book.claim(claim)?;
    }
    let standing = match (stored.standing, claim) {
        (StoredStanding::Periodic(pattern), _) => {
            let code = pattern.proof().and_then(|proof| proof.octal_code());
            let is_plain = claim.is_none() && !mover.book.misere && mover.book.require_plain_heaps().is_ok();
            if !is_plain || code.is_none() || code != octal_code(mover) {
                bail!("This theorem's period is not that of its rules; prove it afresh.");
            }
            Standing::Periodic(pattern)
        }
        (StoredStanding::Proved(_) | StoredStanding::Refuted(_), _) if mover.book.splits => {
            bail!("Only a period proves anything of heaps that split; prove it afresh.")
        }
        (StoredStanding::Proved(proof), Some(_)) if proof.formula != stored.claim => {
            bail!("This theorem's proof is not of its claim; prove it afresh.")
        }
        (StoredStanding::Proved(proof), _) => Standing::Proved(verified(mover, proof)?),
        (StoredStanding::Refuted(position), Some(claim)) => return refuted(mover, claim, &position),
        (StoredStanding::Refuted(_), None) => bail!("This counterexample has no claim; prove it afresh."),
        (StoredStanding::Unproved(reason), _) => Standing::Unproved(reason),
    };
    Ok(Theorem::new(mover, claim, standing))
}

fn verified(mover: &MoveLister, stored: StoredProof) -> Result<Box<Proof>> {
    let book = &mover.book;
    let width = stored.arrows.first().map_or(0, Vec::len);
    if stored.ranking.len() > MOST_MEASURES || stored.arrows.iter().any(|row| row.len() != width) {
        bail!("This theorem's certificate is malformed; prove it afresh.");
    }
    let certificate = Certificate {
        ranking: stored.ranking.iter().map(|measure| book.expression(measure)).collect::<Result<_>>()?,
        formula: stored.formula.as_ref().map(|formula| book.claim(formula)).transpose()?,
        lost: Automaton {
            numeration: stored.numeration,
            letters: (0..book.size()).collect(),
            width,
            arrows: stored.arrows.concat(),
            accepting: stored.accepting,
        },
    };
    Ok(Proof::verified(book, certificate, stored.formula)?)
}

/// Solves the position again, or, if it is too large for that, judges the claim again.
fn refuted(mover: &MoveLister, claim: &str, position: &[u64]) -> Result<Theorem> {
    mover.book.require_size(position)?;
    let condition = mover.book.claim(claim)?;
    let confirmed = if mover.book.allows(&widened(position)) {
        match at_position(mover, &condition, position, &mut Work(LARGE_TABLE_STEPS)) {
            Ok(found) => found.map(|found| Theorem::new(mover, Some(claim), Standing::Refuted(found))),
            Err(Exhausted) => {
                Some(judge(mover, claim)?).filter(|again| again.counterexample().as_deref() == Some(position))
            }
        }
    } else {
        None
    };
    confirmed.ok_or_else(|| error!("This theorem's counterexample cannot be confirmed; prove it afresh."))
}
