//! Why a theorem is a proof, in words.

use super::sentence::print::Printer;
use super::theorem::Proof;
use crate::base::{counted, joined};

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
    let lost = &certificate.lost;
    let mut candidate = format!(
        "Write a position in {}, and read it from the left, a digit of each number at a time. An automaton of {} then \
         says yes or no. Call the positions that it accepts L.",
        lost.numeration.name(),
        counted(lost.live_states(), "state")
    );
    if certificate.formula.is_some() {
        candidate += " They are exactly the positions that the theorem names.";
    }
    let induction = "A finished game is in L exactly when the mover has lost it. No move leads from L to L, and from \
        every other position some move leads into L. So whoever moves into L can do so again after any reply, until play \
        ends and the other player has lost.";
    let checking = "The moves are automata too, and so is anything that can be said of them with “and”, “or”, “not” and \
        “there is”. Each statement above was turned into the automaton of its counterexamples, which was found to accept \
        nothing. That covers numbers of every length, not a sample.";
    vec![
        ("Play ends.", ending),
        ("A set of positions.", candidate),
        ("They are the lost ones.", induction.to_owned()),
        ("Checked for every size.", checking.to_owned()),
    ]
}
