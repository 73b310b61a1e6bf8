//! Every sentence that a widget prints, on seeded random games, against the solver and the rules.
//! A sentence of no known shape fails the test.

use crate::browser::Browser;
use crate::widgets::show;
use Outcome::{Draw, Loss, Unknown, Win};
use backsolve::prelude::*;
use serde_json::json;
use std::collections::{BTreeSet, HashSet};

/// A small game, with its moves worked out apart from the library.
struct Case {
    solution: Solution<u64>,
    start: u64,
    moves: Vec<Vec<u64>>,
    /// For each position, whether a legal step from it passes the finish.
    can_pass_the_finish: Vec<bool>,
    overshoot: Overshoot,
}

fn wandering(random: &mut fastrand::Rng) -> Result<Case> {
    let size = random.u64(3..9);
    let mut moves = Vec::new();
    let mut endings = Vec::new();
    for _ in 0..size {
        let ending = (random.u8(..7) == 0).then(|| [Win, Loss, Draw][random.usize(..3)]);
        let targets = BTreeSet::from_iter((0..random.usize(..4)).map(|_| random.u64(..size)));
        moves.push(if ending.is_some() { Vec::new() } else { Vec::from_iter(targets) });
        endings.push(ending);
    }
    let rules = moves.clone();
    let mut game =
        Game::new(0, move |at: u64| rules[at as usize].clone()).ending(move |at| endings[at as usize]);
    let mut inside = size;
    if random.bool() {
        inside -= 1;
        moves[inside as usize].clear();
        game = game.within(move |at| at < inside);
    }
    if random.bool() {
        game = game.misere();
    }
    let solution = game.starts(0..inside).solve()?;
    let can_pass_the_finish = vec![false; moves.len()];
    Ok(Case { solution, start: 0, moves, can_pass_the_finish, overshoot: Overshoot::Forbidden })
}

fn racing(random: &mut fastrand::Rng) -> Result<Case> {
    let target = random.u64(3..10);
    let steps = BTreeSet::from_iter((0..3).map(|_| random.u64(1..6)));
    let overshoot = [Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins][random.usize(..3)];
    let mut game = race(target, Vec::from_iter(steps.clone())).overshoot(overshoot);
    if random.bool() {
        game = game.misere();
    }
    let reached = |at: u64| {
        let said = steps.iter().map(move |step| at + step).filter(|_| at < target);
        let legal = said.filter(|&said| said <= target || overshoot == Overshoot::Wins);
        Vec::from_iter(BTreeSet::from_iter(legal.map(|said| said.min(target))))
    };
    let passes =
        |at| overshoot != Overshoot::Forbidden && at < target && steps.iter().any(|step| at + step > target);
    Ok(Case {
        solution: game.solve()?,
        start: 0,
        moves: (0..=target).map(reached).collect(),
        can_pass_the_finish: (0..=target).map(passes).collect(),
        overshoot,
    })
}

/// The numbers in a phrase, with "3 to 5" spelt out.
fn numbers(phrase: &str) -> Vec<u64> {
    let words = Vec::from_iter(phrase.split([' ', ',', ':']));
    let mut numbers = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Ok(number) = word.parse::<u64>() else { continue };
        let low = index
            .checked_sub(2)
            .filter(|_| words[index - 1] == "to")
            .and_then(|at| words[at].parse::<u64>().ok());
        numbers.extend(low.map_or(number, |low| low + 1)..=number);
    }
    numbers
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['.', '!']).map(str::trim).filter(|sentence| !sentence.is_empty())
}

impl Case {
    fn outcome(&self, at: u64) -> Outcome {
        self.solution.outcome(at).unwrap()
    }

    /// What a move to `at` leaves the one who makes it.
    fn leaves(&self, at: u64) -> Outcome {
        match self.outcome(at) {
            Win => Loss,
            Loss => Win,
            other => other,
        }
    }

    fn moves(&self, at: u64) -> &[u64] {
        &self.moves[at as usize]
    }

    fn keeping(&self, at: u64, outcome: Outcome) -> Vec<u64> {
        self.moves(at).iter().copied().filter(|&to| self.leaves(to) == outcome).collect()
    }

    /// Judges a sentence of `play`, after this `line`, in which you made the moves of parity `side`.
    fn in_play(&self, sentence: &str, line: &[u64], side: usize) -> (&'static str, bool) {
        let here = line[line.len() - 1];
        let is_your_turn = (line.len() - 1) % 2 == side;
        let yours = if is_your_turn { self.outcome(here) } else { self.leaves(here) };
        let is_over = self.moves(here).is_empty();
        let your_moves = || line.windows(2).skip(side).step_by(2);
        let is_faultless = your_moves().all(|step| self.outcome(step[0]) == self.leaves(step[1]));
        let at_first = if side == 0 { self.outcome(self.start) } else { self.leaves(self.start) };
        let told = numbers(sentence);
        let has = |words: &str| sentence.contains(words);
        let last_by = |parity: usize| line.iter().skip(1 + parity).step_by(2).next_back().copied();
        if self.overshoot == Overshoot::Wins && has(" say") {
            return ("a number that may not be the one said", false);
        }
        match sentence {
            "Your move" => ("turn", is_your_turn && !is_over),
            "You win" => ("won", is_over && yours == Win),
            "The machine wins" => ("lost", is_over && yours == Loss),
            "It is a tie" => ("tie", is_over && yours == Draw),
            "You made no mistake" => ("faultless", is_faultless),
            _ if has("lost from the start") => ("doomed", is_faultless && at_first == Loss),
            _ if has("overshoot") => {
                let is_forced = has("which loses") == (self.overshoot == Overshoot::Loses);
                ("stuck", is_over && told == [here] && here + 1 < self.moves.len() as u64 && is_forced)
            }
            _ if has("has left the part") => ("left", is_over && yours == Unknown),
            _ if has("repeated itself") => ("repeat", line[..line.len() - 1].contains(&here)),
            _ if has("The game starts at") => ("start", told == line),
            _ if has("Hint: every move loses") => ("hopeless", self.keeping(here, Loss) == self.moves(here)),
            _ if has("Hint: no move is known") => ("no hint", self.outcome(here) == Unknown),
            _ if has("Hint") && has("to win") => {
                ("hint to win", !told.is_empty() && told == self.keeping(here, Win))
            }
            _ if has("Hint") && has("to draw") => {
                ("hint to draw", yours == Draw && told == self.keeping(here, Draw))
            }
            _ if has("cannot be judged") => {
                let is_unknown = |&number: &u64| {
                    line[number as usize - 1..][..2].iter().any(|&at| self.outcome(at) == Unknown)
                };
                ("unjudged", told.iter().all(is_unknown))
            }
            _ if has("threw away") => {
                let (made, instead) = sentence.split_once(", when").unwrap();
                let number = told[0] as usize;
                let (from, to) = (line[number - 1], line[number]);
                let stake = if has("the win") { Win } else { Draw };
                let is_worse = [Loss, Draw].contains(&self.leaves(to)) && self.leaves(to) != stake;
                let is_told = made.ends_with(&format!("from {from} to {to}")) && (number - 1) % 2 == side;
                (
                    "blunder",
                    is_told
                        && is_worse
                        && self.outcome(from) == stake
                        && numbers(instead) == self.keeping(from, stake),
                )
            }
            _ if has("You ") => ("your move", Some(told[0]) == last_by(side)),
            _ if has("The machine ") => ("its move", Some(told[0]) == last_by(1 - side)),
            _ => ("of no known shape", false),
        }
    }

    /// Judges a sentence of `reveal`. `last_won` holds the positions that the sentence before called won.
    fn in_reveal(&self, sentence: &str, last_won: &mut Vec<u64>) -> (&'static str, bool) {
        let has = |words: &str| sentence.contains(words);
        let cut = [" the ", " there ", " you ", " every ", " no "]
            .iter()
            .filter_map(|word| sentence.find(word))
            .min();
        let (subject, rest) = sentence.split_at(cut.unwrap_or(0));
        let these = numbers(subject);
        let all = |claim: &dyn Fn(u64) -> bool| !these.is_empty() && these.iter().all(|&at| claim(at));
        let forfeits = |at: u64| self.overshoot == Overshoot::Loses && self.can_pass_the_finish[at as usize];
        let covers = |at: u64| has("does not overshoot") || !forfeits(at);
        let ended =
            |outcome| all(&|at| self.moves(at).is_empty() && covers(at) && self.outcome(at) == outcome);
        let trapped = |at| covers(at) && self.outcome(at) == Loss && self.keeping(at, Loss) == self.moves(at);
        match sentence {
            _ if has("has lost") => ("ends lost", ended(Loss)),
            _ if has("has won") => ("ends won", ended(Win)),
            _ if has("it is a tie") => ("ends tied", ended(Draw)),
            _ if has("you can") => {
                last_won.clone_from(&these);
                let is_sayable = self.overshoot != Overshoot::Wins || !has("say");
                let reaches = |at| self.keeping(at, Win).iter().any(|to| numbers(rest).contains(to));
                (
                    "can win",
                    is_sayable && all(&reaches) && numbers(rest).iter().all(|&to| self.outcome(to) == Loss),
                )
            }
            _ if has("lands on") => {
                let landings = numbers(rest.split(", so ").next().unwrap());
                let is_told = |to| landings.contains(to) && last_won.contains(to);
                ("lands", all(&|at| trapped(at) && self.moves(at).iter().all(is_told)))
            }
            _ if has("hands the other") => ("hands", all(&trapped)),
            _ if has("always avoids losing") => {
                ("drawn", all(&|at| self.keeping(at, Win).is_empty() && !self.keeping(at, Draw).is_empty()))
            }
            _ if has("unknown") => ("unknown", all(&|at| self.outcome(at) == Unknown)),
            _ if has("first player wins") => {
                ("first wins", these == [self.start] && self.outcome(self.start) == Win)
            }
            _ if has("second player wins") => {
                ("second wins", these == [self.start] && self.outcome(self.start) == Loss)
            }
            _ if has("game is a draw") => {
                ("nobody wins", these == [self.start] && self.outcome(self.start) == Draw)
            }
            _ => ("of no known shape", false),
        }
    }
}

/// Takes a side with hints on, picks by the dice, and gives the status and the history after each pick.
const PLAY: &str = "((root, side, dice) => {
    const press = text => [...root.querySelectorAll('button')].find(button => button.textContent === text).click();
    const text = parts => [...root.querySelectorAll(parts)].map(part => part.textContent).join(' ');
    const read = () => ['.status, .review', '.history'].map(text);
    if (!root.querySelector('.legend:not([hidden])')) press('Hints');
    press(side ? 'Machine starts' : 'I start');
    return [read(), ...dice.map(die => {
        const offered = root.querySelectorAll('button.offered');
        offered[die % offered.length]?.click();
        return read();
    })];
})";

const REVEAL: &str = "(root => Array.from({ length: root.querySelector('[type=range]').max }, () => {
    [...root.querySelectorAll('button')].find(button => button.textContent === 'Next').click();
    return root.querySelector('.status').textContent;
}))";

#[test]
#[ignore = "needs Chromium"]
fn every_sentence_of_a_widget_is_true() -> Result<()> {
    let browser = Browser::open();
    let mut random = fastrand::Rng::with_seed(12);
    let cases: Vec<Case> = (0..150)
        .map(|index| if index % 3 == 0 { racing(&mut random) } else { wandering(&mut random) })
        .collect::<Result<_>>()?;
    let mut shapes = HashSet::new();
    for batch in cases.chunks(10) {
        let widgets = batch.iter().flat_map(|case| [case.solution.play(), case.solution.reveal()]);
        let _page = show(&browser, &widgets.collect::<Result<Vec<_>>>()?);
        for (index, case) in batch.iter().enumerate() {
            let mut judge = |sentence: &str, (shape, is_true): (&'static str, bool), context: &str| {
                assert!(
                    is_true,
                    "{shape}: {sentence:?} in {context:?}, with moves {:?}. {}",
                    case.moves, case.solution
                );
                shapes.insert(shape);
            };
            for side in [0, 1, 0, 1] {
                let dice = json!(Vec::from_iter((0..5).map(|_| random.u8(..))));
                let seen = browser.evaluate(&format!("{PLAY}(widget({}), {side}, {dice})", 2 * index));
                for [status, history] in serde_json::from_value::<Vec<[String; 2]>>(seen).unwrap() {
                    let line = [vec![case.start], numbers(&history)].concat();
                    assert!(line.windows(2).all(|step| case.moves(step[0]).contains(&step[1])), "{history}");
                    for sentence in sentences(&status) {
                        judge(sentence, case.in_play(sentence, &line, side), &history);
                    }
                }
            }
            let seen = browser.evaluate(&format!("{REVEAL}(widget({}))", 2 * index + 1));
            for status in serde_json::from_value::<Vec<String>>(seen).unwrap() {
                let mut last_won = Vec::new();
                for sentence in sentences(&status.replace(".within(…)", "the cut-off")) {
                    judge(sentence, case.in_reveal(sentence, &mut last_won), &status);
                }
            }
        }
    }
    assert_eq!((shapes.len(), browser.errors()), (29, json!([])), "{shapes:?}");
    Ok(())
}
