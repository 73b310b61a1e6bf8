//! Letters that would silently make another game. Any new name in a move is the mover's choice, so a
//! misspelling or a parameter with no value still reads as rules.

use super::condition::{Condition, Order};
use super::nonlinear::Nonlinear;
use super::rulebook::MoveRule;
use super::term::{Letter, Operation, Summand, Term};
use super::tokens::{Lexeme, Line, Token};
use crate::base::Result;

/// Cyrillic and Greek letters that look like Latin ones, and Latin ones with an accent.
const DISGUISED: &str =
    "аАвВсСԁеЕһнНіІјЈкКмМоОрРԛѕЅтТԝхХуУпΑΒΕΗιΙκΚΜΝοΟρΡΤυνχΧΥΖℎℓàáâãäåçèéêëìíîïñòóôõöùúûüýÿ";
const PLAIN: &str = "aabbccdeehhhiijjkkmmooppqssttwxxyynabehiikkmnoopptuvxxyzhlaaaaaaceeeeiiiinooooouuuuyy";

/// What is left of a name without its case, its script and its accents.
pub(super) fn skeleton(name: &str) -> String {
    let plain = |letter: char| {
        let latin = |index: u32| char::from(b'a' + (index % 26) as u8);
        match letter {
            // The italic and bold letters of an equation editor, and full-width ones.
            '\u{1d400}'..='\u{1d6a3}' => latin(letter as u32 - 0x1d400),
            'ａ'..='ｚ' => latin(letter as u32 - 'ａ' as u32),
            _ => DISGUISED
                .chars()
                .zip(PLAIN.chars())
                .find(|pair| pair.0 == letter)
                .map_or(letter, |pair| pair.1),
        }
    };
    let letters = name.chars().filter(|letter| !matches!(letter, '\u{300}'..='\u{36f}'));
    letters.map(plain).flat_map(char::to_lowercase).map(plain).collect()
}

pub(super) fn refuse_doubtful_letters(line: &Line, tokens: &[Token], rule: &MoveRule) -> Result<()> {
    for (letter, name) in rule.names.iter().enumerate() {
        let is_use = |token: &&Token| matches!(&token.kind, Lexeme::Name(used) if name.split(' ').next() == Some(used));
        let uses = Vec::from_iter(tokens.iter().filter(is_use));
        // A free parameter need not be on the line.
        if let Some((first, complaint)) = uses.first().zip(doubt(rule, letter, uses.len())) {
            return Err(line.mistake(first.span, format!("{} {complaint}", line.quoted(first.span))));
        }
    }
    Ok(())
}

fn doubt(rule: &MoveRule, letter: Letter, uses: usize) -> Option<String> {
    let name = &rule.names[letter];
    let is_chosen = letter >= rule.targets.len();
    if let Some(twin) = rule.names[..letter].iter().find(|other| skeleton(other) == skeleton(name)) {
        let differs_in_case = twin.to_lowercase() == name.to_lowercase();
        let difference = if differs_in_case { "case" } else { "its alphabet or an accent" };
        // Whoever declares both `n` and `N` in a position can see that they are two.
        if is_chosen || !differs_in_case {
            return Some(format!(
                "differs from `{twin}` only in {difference}; type both alike, or choose another letter"
            ));
        }
    }
    if !is_chosen {
        return None;
    }
    if is_only_a_bound(rule, letter) {
        return Some(format!(
            "has no value, so the mover could choose any; give it one on a line of its own, as in `let {name} = 3`"
        ));
    }
    let is_word = name.chars().filter(|character| character.is_alphabetic()).count() > 1;
    (is_word && uses == 1).then(|| {
        "is not part of the position, and is used only once; check its spelling, write * in a product, \
         or use a single letter for a number that the mover chooses"
            .to_owned()
    })
}

/// Whether the letter is no part of the position reached, and no equation ties it down.
fn is_only_a_bound(rule: &MoveRule, letter: Letter) -> bool {
    if rule.targets.iter().any(|target| target.mentions(letter)) {
        return false;
    }
    let mut is_tied = false;
    let mut is_divisor = false;
    let mut is_limited = false;
    let mut ceilings = Vec::new();
    rule.condition.walk(&mut |atom| match atom {
        Condition::Compare(term, Order::Equal) if is_base_or_divisor(term, letter) => is_divisor = true,
        Condition::Compare(term, Order::Equal) => {
            is_tied |= term.mentions(letter) && !equates_two_choices(term, rule.targets.len());
        }
        Condition::Compare(_, Order::Unequal) => {}
        Condition::Compare(term, order) => {
            is_limited |= term.mentions(letter);
            let side = if matches!(order, Order::Below | Order::AtMost) { 1 } else { -1 };
            let own = term.parts.iter().filter(|(_, part)| *part == Summand::Letter(letter));
            ceilings.extend(own.map(|(multiple, _)| side * multiple));
        }
        other => other.walk_terms(&mut |term| is_tied |= term.mentions(letter)),
    });
    is_tied |= is_divisor && is_limited;
    // `3j <= k <= 3j + 1` speaks of a remainder.
    !is_tied && !ceilings.iter().any(|&multiple| multiple > 1 && ceilings.contains(&-multiple))
}

/// As the m of `m divides k` is. Some m would do for every k.
fn is_base_or_divisor(term: &Term, letter: Letter) -> bool {
    use Nonlinear::{IsMultiple, IsPower, Remainder};
    matches!(&term.parts[..], [(_, Summand::Call(Operation::Nonlinear(IsMultiple | IsPower | Remainder), pair))]
        if pair[1].as_letter() == Some(letter))
}

/// As `k = m` does, which says nothing of either.
fn equates_two_choices(term: &Term, size: usize) -> bool {
    matches!(term.parts[..], [(one, Summand::Letter(first)), (other, Summand::Letter(second))]
        if one == -other && first.min(second) >= size && term.constant == 0)
}
