//! What a report says of every size: a theorem, a pattern that is only observed, or that neither was found.

use super::{Section, Shown};
use crate::base::{Error, Result};
use crate::game::Outcome;
use crate::language::moves::MoveLister;
use crate::language::rules::Rules;
use crate::language::words::position_label;
use crate::proof::observe::observed;
use crate::proof::prove::nonlinearity;
use crate::proof::theorem::Theorem;
use crate::view::display::theorem::{grounds, headline};
use crate::view::display::{paragraph, with_code};

/// `attempt` is what `prove` gave, if the rules are linear.
pub(super) fn theorem_or_pattern(rules: &Rules, mover: &MoveLister, attempt: Option<&Theorem>) -> Section {
    if let Some(theorem) = attempt.filter(|theorem| theorem.is_proved()) {
        let (mut plain, mut markup) = (theorem.to_string(), headline(theorem) + &grounds(theorem));
        if let Some(general) = rules.general_theorem() {
            let opening =
                format!("In general, for {}:", general.mover.book.free_in_words().unwrap_or_default());
            let chart = general.chart().and_then(|chart| chart.scrolling_html()).unwrap_or_default();
            plain += &format!("\n{opening} {general}");
            markup += &[paragraph(&opening), headline(&general), chart, grounds(&general)].concat();
        }
        return Section { heading: "The theorem", plain, markup };
    }
    let unproved = match attempt {
        Some(theorem) => theorem.to_string(),
        None => format!("Not proved: {}.", nonlinearity(mover).unwrap_or_default()),
    };
    let (heading, shown) = match observed(mover) {
        Ok(seen) if seen.is_pattern => {
            ("A pattern, observed but not proved", Shown::words(&format!("{seen}."), &unproved))
        }
        Ok(seen) => ("No theorem", plainly(format!("{seen}. {unproved}"))),
        Err(_) => ("No theorem", plainly(unproved)),
    };
    Section::new(heading, Ok(shown))
}

fn plainly(plain: String) -> Shown {
    Shown { markup: format!("<p>{}</p>", with_code(&plain)), plain }
}

/// The answer from a start that could not be solved.
pub(super) fn answer_by_proof(theorem: &Theorem, start: &[u64], obstacle: &Error) -> Result<[String; 2]> {
    let from = position_label(start);
    let verdict = match (theorem.outcome(start)?, theorem.winning_move(start)) {
        (Outcome::Win, Ok(Some(reached))) => {
            format!("From {from} the first player wins, by moving to {}.", position_label(&reached))
        }
        (Outcome::Win, _) => format!("From {from} the first player wins."),
        _ => format!("From {from} the second player wins."),
    };
    Ok([
        verdict,
        format!("That follows from the theorem, as the positions could not all be solved. {obstacle}"),
    ])
}
