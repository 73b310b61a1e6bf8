//! How rules as text, and theorems, show themselves.

use super::{Output, paragraph, with_code};
use crate::base::{Result, escaped};
use crate::language::rules::Rules;
use crate::language::words::{Bullet, rules_in_words};
use crate::proof::account::account;
use crate::proof::theorem::Theorem;

shown_as!(Rules => |rules| understood(rules));
shown_as!(Theorem => |theorem| Ok(stated(theorem)));

pub(crate) fn rule_list(points: &[Bullet]) -> String {
    let item = |point: &Bullet| match &point.cases[..] {
        [] => format!("<li>{}</li>", escaped(&point.sentence())),
        cases => format!("<li>{}{}</li>", escaped(&point.sentence()), rule_list(cases)),
    };
    format!("<ul style=\"padding-left:1.4em\">{}</ul>", String::from_iter(points.iter().map(item)))
}

fn understood(rules: &Rules) -> Result<Output> {
    Ok(Output::new(rules, rule_list(&rules.in_words()?)))
}

fn stated(theorem: &Theorem) -> Output {
    // Where there is nothing to draw, the sentence says all there is.
    let chart = theorem.chart().and_then(|chart| chart.html()).unwrap_or_default();
    let parts = [
        headline(theorem),
        paragraph("The rules, as they were understood:"),
        rule_list(&rules_in_words(&theorem.mover.book)),
        chart,
        grounds(theorem),
    ];
    Output::new(theorem, parts.concat())
}

pub(crate) fn headline(theorem: &Theorem) -> String {
    let standing = if theorem.is_proved() { " Proved for every size." } else { "" };
    format!("<p><strong>{}</strong>{standing}</p>", with_code(&theorem.sentence()))
}

/// The account of the proof, folded away. It is empty if there is no proof.
pub(crate) fn grounds(theorem: &Theorem) -> String {
    if let Some(pattern) = theorem.period() {
        return format!(
            "<details><summary>Why this is a proof</summary>{}</details>",
            paragraph(pattern.grounds())
        );
    }
    let Ok(proof) = theorem.proof() else { return String::new() };
    let step =
        |(heading, text): (&str, String)| format!("<li><strong>{heading}</strong> {}</li>", escaped(&text));
    let steps = String::from_iter(account(proof, &theorem.mover.book.names).into_iter().map(step));
    let automaton = theorem.automaton_chart().and_then(|chart| chart.html()).unwrap_or_default();
    let automaton = format!("<div>{automaton}</div>");
    // With no formula, the automaton is the statement.
    let (shown, folded) = if proof.formula.is_some() { ("", &*automaton) } else { (&*automaton, "") };
    format!("{shown}<details><summary>Why this is a proof</summary><ol>{steps}</ol>{folded}</details>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theorem_shows_its_sentence_its_rules_a_picture_and_a_folded_account() {
        let html = stated(&Rules::new("n -> n - k if 0 < k < 4").prove().unwrap()).html;
        for part in
            ["4 divides n", "for any k with 0 &lt; k &lt; 4", "<img", "<details>", "Every move lowers n,"]
        {
            assert!(html.contains(part), "{part} is missing");
        }
    }

    #[test]
    fn what_is_not_proved_is_given_no_account() {
        let rules = Rules::new("n -> n - 1");
        for theorem in
            [rules.prove_that("n < 5 # <script>").unwrap(), Rules::new("n -> n + 1").prove().unwrap()]
        {
            let html = stated(&theorem).html;
            assert!(
                !html.contains("Proved") && !html.contains("<details>") && !html.contains("<script>"),
                "{html}"
            );
        }
    }
}
