//! Why a theorem is a proof, in words.

use super::check::certificate::Case;
use super::proved::Proof;
use super::sentence::print::Printer;
use super::sentence::words::case_in_words;
use crate::base::{counted, joined, listed};
use crate::language::words::position_label;

/// The steps of the argument, each as a heading and a few sentences.
pub(crate) fn account(proof: &Proof, names: &[String]) -> Vec<(&'static str, String)> {
    let certificate = &proof.certificate;
    let printer = Printer { names, is_typed: false };
    let measures = Vec::from_iter(certificate.ranking.iter().map(|measure| printer.term(measure)));
    let ending = match &measures[..] {
        [] => "The rules allow no move at all.".to_owned(),
        [only] => format!("Every move lowers {only}, and no move is possible once that is 0 or less."),
        _ => format!(
            "Take the list {}, with anything below 0 counted as 0. Every move lowers one of these and leaves those \
             before it as they were, which cannot go on for ever.",
            joined(&measures, "; ")
        ),
    };
    let has_periods = certificate.cases.iter().any(|case| !case.plan.periods.is_empty());
    let reading = |(case, numbers): (&Case, Vec<String>)| {
        let opening = case_in_words(&case.plan.case, names)
            .map_or("Write".to_owned(), |words| format!("Where {words}, write"));
        let what = if has_periods { position_label(&numbers) } else { "a position".to_owned() };
        format!(
            "{opening} {what} in {}, and read it from the left, a digit of each number at a time. An automaton of {} then \
             says yes or no.",
            case.lost.numeration.name(),
            counted(case.lost.live_states(), "state")
        )
    };
    let mut candidate =
        joined(proof.cases(names).into_iter().map(reading), " ") + " Call the positions that are accepted L.";
    if certificate.formula.is_some() {
        candidate += " They are exactly the positions that the theorem names.";
    }
    let induction = "A finished game is in L exactly when the mover has lost it. No move leads from L to L, and from \
        every other position some move leads into L. So whoever moves into L can do so again after any reply, until play \
        ends and the other player has lost.";
    let checking = "The moves are automata too, and so is anything that can be said of them with “and”, “or”, “not” and \
        “there is”. Each statement above was turned into the automaton of its counterexamples, which was found to accept \
        nothing. That covers numbers of every length, not a sample.";
    let mut steps = vec![("Play ends.", ending)];
    if has_periods {
        let periods =
            certificate.cases.iter().flat_map(|case| &case.plan.periods).map(|period| printer.term(period));
        let words = format!(
            "No move changes {}. So a large number can be given by its quotient and its remainder. Each move then adds to \
             the remainder, and carries a few to the quotient, which needs no multiplication.",
            listed(periods, "or")
        );
        steps.push(("New coordinates.", words));
    }
    steps.extend([
        ("A set of positions.", candidate),
        ("They are the lost ones.", induction.to_owned()),
        ("Checked for every size.", checking.to_owned()),
    ]);
    steps
}
