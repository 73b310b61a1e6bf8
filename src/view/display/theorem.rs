//! How rules as text, and theorems, show themselves.

use super::{Output, paragraph};
use crate::base::{Result, escaped};
use crate::language::rules::Rules;
use crate::language::words::rules_in_words;
use crate::proof::account::account;
use crate::proof::theorem::Theorem;

shown_as!(Rules => |rules| understood(rules));
shown_as!(Theorem => |theorem| Ok(stated(theorem)));

fn rule_list(sentences: &[String]) -> String {
    let items: String = sentences.iter().map(|sentence| format!("<li>{}</li>", escaped(sentence))).collect();
    format!("<ul>{items}</ul>")
}

fn understood(rules: &Rules) -> Result<Output> {
    Ok(Output::new(rules, rule_list(&rules.sentences()?)))
}

fn folded(summary: &str, content: &str) -> String {
    format!("<details><summary>{summary}</summary>{content}</details>")
}

fn stated(theorem: &Theorem) -> Output {
    let book = &theorem.mover.book;
    let sentence = escaped(&theorem.sentence());
    let mut html = if theorem.is_proved() {
        format!("<p><strong>{sentence}</strong> Proved for every size.</p>")
    } else {
        format!("<p><strong>{sentence}</strong></p>")
    };
    html += &paragraph("The rules, as they were understood:");
    html += &rule_list(&rules_in_words(book));
    // Where there is nothing to draw, the sentence says all there is.
    html += &theorem.chart().and_then(|chart| chart.html()).unwrap_or_default();
    if let Ok(proof) = theorem.proof() {
        let automaton = theorem.automaton_chart().and_then(|chart| chart.html()).unwrap_or_default();
        let step = |(heading, text): &(&str, String)| {
            format!("<li><strong>{heading}</strong> {}</li>", escaped(text))
        };
        let mut why =
            format!("<ol>{}</ol>", account(proof, &book.names).iter().map(step).collect::<String>());
        // With no formula, the automaton is the statement.
        let place = if proof.formula.is_some() { &mut why } else { &mut html };
        place.push_str(&format!("<div>{automaton}</div>"));
        html += &folded("Why this is a proof", &why);
    }
    Output::new(theorem, html)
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
