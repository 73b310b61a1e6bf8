//! A theorem's stored form. Nothing is taken on trust when it is loaded.

use super::check::automaton::Automaton;
use super::check::certificate::{Case, Certificate};
use super::check::coordinates::Plan;
use super::octal::octal_code;
use super::prove::{LARGE_TABLE_STEPS, judge};
use super::proved::Proof;
use super::search::refute::at_position;
use super::sentence::print::{typed, typed_term};
use super::theorem::{Standing, Theorem};
use crate::base::{Exhausted, Result, Version, Work, bail, error, refusal};
use crate::language::condition::Condition;
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::outline::Outline;
use crate::language::parser::Origin;
use crate::language::rulebook::Rulebook;
use crate::language::rulebook::widened;
use crate::sequence::Pattern;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// And as many periods.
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
    /// A proof that has cases, or periods.
    General(StoredCases),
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCases {
    formula: Option<String>,
    ranking: Vec<String>,
    cases: Vec<StoredCase>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCase {
    condition: Option<String>,
    periods: Vec<String>,
    spared: Vec<usize>,
    numeration: Numeration,
    arrows: Vec<Vec<u32>>,
    accepting: Vec<bool>,
}

fn stored(proof: &Proof, names: &[String]) -> StoredStanding {
    let texts = |terms: &[_]| terms.iter().map(|term| typed_term(term, names)).collect();
    let (formula, ranking) = (proof.formula.clone(), texts(&proof.certificate.ranking));
    let cases = Vec::from_iter(proof.certificate.cases.iter().map(|Case { plan, lost }| StoredCase {
        condition: (plan.case != Condition::ALWAYS).then(|| typed(&plan.case, names)),
        periods: texts(&plan.periods),
        spared: plan.spared.clone(),
        numeration: lost.numeration,
        arrows: lost.arrows.chunks(lost.width).map(<[u32]>::to_vec).collect(),
        accepting: lost.accepting.clone(),
    }));
    match <[_; 1]>::try_from(cases) {
        Ok([StoredCase { numeration, arrows, accepting, .. }])
            if proof.certificate.cases[0].plan == Plan::WHOLE =>
        {
            StoredStanding::Proved(StoredProof { formula, ranking, numeration, arrows, accepting })
        }
        cases => StoredStanding::General(StoredCases {
            formula,
            ranking,
            cases: cases.map_or_else(|all| all, Vec::from),
        }),
    }
}

impl Serialize for Theorem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let book = &self.mover.book;
        let standing = match &*self.standing {
            Standing::Proved(proof) => stored(proof, &book.names),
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
        (StoredStanding::Proved(_) | StoredStanding::General(_) | StoredStanding::Refuted(_), _)
            if mover.book.splits =>
        {
            bail!("Only a period proves anything of heaps that split; prove it afresh.")
        }
        (StoredStanding::Proved(StoredProof { formula, ranking, numeration, arrows, accepting }), _) => {
            let whole = StoredCase {
                condition: None,
                periods: Vec::new(),
                spared: Vec::new(),
                numeration,
                arrows,
                accepting,
            };
            verified(&mover.book, StoredCases { formula, ranking, cases: vec![whole] }, claim)?
        }
        (StoredStanding::General(proof), _) => verified(&mover.book, proof, claim)?,
        (StoredStanding::Refuted(position), Some(claim)) => return refuted(mover, claim, &position),
        (StoredStanding::Refuted(_), None) => bail!("This counterexample has no claim; prove it afresh."),
        (StoredStanding::Unproved(reason), _) => Standing::Unproved(reason),
    };
    Ok(Theorem::new(mover, claim, standing))
}

fn verified(book: &Rulebook, stored: StoredCases, claim: Option<&str>) -> Result<Standing> {
    if claim.is_some() && stored.formula.as_deref() != claim {
        bail!("This theorem's proof is not of its claim; prove it afresh.");
    }
    let malformed = || error!("This theorem's certificate is malformed; prove it afresh.");
    let terms = |texts: &[String]| match texts.len() {
        ..=MOST_MEASURES => texts.iter().map(|text| book.expression(text)).collect(),
        _ => Err(malformed()),
    };
    let condition = |text: &Option<String>| text.as_ref().map(|text| book.claim(text)).transpose();
    let case = |case: StoredCase| {
        let width = case.arrows.first().map_or(0, Vec::len);
        if case.arrows.iter().any(|row| row.len() != width) {
            return Err(malformed());
        }
        let StoredCase { numeration, accepting, .. } = case;
        let letters = (0..width.checked_ilog(numeration.radix()).unwrap_or(0) as usize).collect();
        Ok(Case {
            plan: Plan {
                case: condition(&case.condition)?.unwrap_or(Condition::ALWAYS),
                periods: terms(&case.periods)?,
                spared: case.spared,
            },
            lost: Automaton { numeration, letters, width, arrows: case.arrows.concat(), accepting },
        })
    };
    let certificate = Certificate {
        ranking: terms(&stored.ranking)?,
        formula: condition(&stored.formula)?,
        cases: stored.cases.into_iter().map(case).collect::<Result<_>>()?,
    };
    Ok(Standing::Proved(Proof::verified(book, certificate, stored.formula)?))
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
