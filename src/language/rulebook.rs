//! Rules that have been read: what each line of the text says.

use super::clause::Clause;
use super::condition::{Condition, Order};
use super::doubts::refuse_doubtful_letters;
use super::free::{Variable, variables};
use super::meaning::{Context, Divisor, Interpreter};
use super::outline::{Outline, refuse_long, uncommented};
use super::parser::{Origin, Parser};
use super::range::{Range, verdict};
use super::term::{Letter, Term};
use super::tokens::{Lexeme, Line, Token};
use crate::base::{Result, bail, counted};
use std::sync::Arc;

pub(crate) const MOST_NUMBERS: usize = 8;
pub(crate) const MOST_CHOICES: usize = 8;
/// The most digits of an octal code.
pub(crate) const MOST_TAKEN: usize = 64;
const MOST_RULES: usize = 100;
const EXAMPLE: &str = "n -> n - k if 1 <= k <= 3";

#[derive(Clone)]
pub(crate) struct MoveRule {
    pub(super) clause: Clause,
    /// The position's names as this line gives them, then the letters that the mover chooses.
    pub names: Vec<String>,
    pub targets: Vec<Term>,
    pub condition: Condition,
    pub typed_targets: String,
    pub typed_condition: Option<String>,
    pub(super) divisors: Vec<Divisor>,
}

impl MoveRule {
    fn is_linear(&self) -> bool {
        self.condition.is_linear() && self.targets.iter().all(Term::is_linear)
    }

    /// Such as "line 3".
    pub fn place(&self) -> String {
        self.clause.line.place.to_lowercase()
    }

    /// Whether a choice that changes nothing is no move. 0 is a square and a digit, yet nobody means to take it.
    pub fn must_change(&self) -> bool {
        !self.is_linear() && self.names.len() > self.targets.len()
    }
}

#[derive(Clone)]
pub(crate) struct EndingRule {
    pub condition: Condition,
    /// Whether the mover has won, before `misere` turns that round.
    pub is_win: bool,
    pub typed: String,
}

#[derive(Clone)]
pub(crate) struct Rulebook {
    pub outline: Arc<Outline>,
    /// The names of a position's numbers, as the first move gives them.
    pub names: Vec<String>,
    pub moves: Vec<MoveRule>,
    /// Every `where` at once.
    pub allowed: Condition,
    pub typed_allowed: Vec<String>,
    /// The first that holds decides.
    pub endings: Vec<EndingRule>,
    pub misere: bool,
    /// Whether a move may leave several heaps. A position is then one heap, with a number that is always 0 for each
    /// further heap that a move can leave.
    pub splits: bool,
    pub start: Option<Vec<u64>>,
    /// The `where`, `win` and `lose` lines that are not linear, and what they divide by.
    nonlinear_limits: Vec<Clause>,
    pub(super) divisors: Vec<Divisor>,
    pub(super) variables: Vec<Variable>,
    origin: Origin,
}

impl Rulebook {
    pub fn read(outline: Arc<Outline>, origin: Origin) -> Result<Self> {
        if outline.body.len() > MOST_RULES {
            bail!(
                "There are {} rules, and the limit is {MOST_RULES}; let a letter such as k stand for many moves.",
                outline.body.len()
            );
        }
        let mut book = Self {
            outline: outline.clone(),
            names: Vec::new(),
            moves: Vec::new(),
            allowed: Condition::ALWAYS,
            typed_allowed: Vec::new(),
            endings: Vec::new(),
            misere: false,
            splits: false,
            start: None,
            nonlinear_limits: Vec::new(),
            divisors: Vec::new(),
            variables: Vec::new(),
            origin,
        };
        if let Some(step) = outline.body.iter().find(|clause| is_step_of_contest(clause)) {
            return Err(step.mistake(
                "this is a step of a contest, but nobody plays; begin with a line such as `players Ann, Bo`",
            ));
        }
        // The other rules use the names that the moves give, wherever they stand.
        let (others, moves): (Vec<_>, Vec<_>) = outline.body.iter().partition(|clause| has_keyword(clause));
        let most_left = moves.iter().map(|clause| heaps_left(clause)).max().unwrap_or(1);
        book.splits = most_left > 1;
        moves.into_iter().try_for_each(|clause| book.add_move(clause, most_left))?;
        if book.moves.is_empty() {
            bail!(
                "The rules have no move; write one on a line, as in `{EXAMPLE}`, or name a contest's `players`."
            );
        }
        let (starts, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|clause| clause.after("start").is_some());
        others.into_iter().try_for_each(|clause| book.add_rule(clause))?;
        for Variable { name, term, start } in &book.variables {
            let Some([least @ (1..), _]) = *start else { continue };
            let is_in_range = Order::AtLeast.between(term, &Term::number(least.into()));
            book.allowed = Condition::all([book.allowed, is_in_range]);
            book.typed_allowed.push(format!("{name} >= {least}"));
        }
        starts.into_iter().try_for_each(|clause| book.add_start(clause))?;
        if book.splits {
            book.require_plain_heaps()?;
        }
        Ok(book)
    }

    /// How many numbers a position has.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// Whether no move changes this number.
    pub fn is_fixed(&self, letter: Letter) -> bool {
        letter < self.size() && self.moves.iter().all(|line| line.targets[letter].as_letter() == Some(letter))
    }

    /// Calls `visit` on every term in the rules, however deep.
    pub fn walk_terms(&self, visit: &mut dyn FnMut(&Term)) {
        self.allowed.walk_terms(visit);
        self.endings.iter().for_each(|ending| ending.condition.walk_terms(visit));
        for line in &self.moves {
            line.condition.walk_terms(visit);
            line.targets.iter().for_each(|target| target.walk(visit));
        }
    }

    /// What an error calls the first line that is not linear.
    pub fn nonlinear_line(&self) -> Option<&str> {
        let moves = self.moves.iter().filter(|line| !line.is_linear()).map(|line| &line.clause);
        moves.chain(&self.nonlinear_limits).next().map(|clause| &*clause.line.place)
    }

    /// Reads a condition on a position, which may use all that a claim may.
    pub fn claim(&self, text: &str) -> Result<Condition> {
        let claim = self.alone(text)?;
        let fixed = (0..self.size()).map(|letter| u32::from(self.is_fixed(letter)) << letter).sum();
        self.interpreter(&claim.line, &self.names, Context::Claim(fixed))
            .condition(&self.parser(&claim)?.all(Parser::condition)?)
    }

    /// Whether a stored claim is true only as `/` rounds down, which a typed one would have to say.
    pub fn rounds_down(&self, claim: &str) -> bool {
        claim.contains(['/', '÷', '∕'])
            && Self { origin: Origin::Typed, ..self.clone() }.claim(claim).is_err()
    }

    /// Reads a linear expression in a position's numbers.
    pub fn expression(&self, text: &str) -> Result<Term> {
        let measure = self.alone(text)?;
        self.interpreter(&measure.line, &self.names, Context::Claim(0))
            .term(&self.parser(&measure)?.all(Parser::number)?)
    }

    fn alone(&self, text: &str) -> Result<Clause> {
        refuse_long(text)?;
        let clause = Line::new("The claim".to_owned(), &uncommented(text)).whole();
        if clause.is_empty() {
            bail!("The claim is empty; say when the mover loses, as in \"{} % 4 = 0\".", self.names[0]);
        }
        Ok(clause)
    }

    fn parser<'a>(&self, clause: &'a Clause) -> Result<Parser<'a>> {
        let mut known = self.outline.vocabulary().names();
        known.extend(self.names.iter().filter(|name| name.contains(' ')).cloned());
        Parser::new(&clause.line, clause.span, known, self.origin)
    }

    fn interpreter<'a>(&'a self, line: &'a Line, names: &[String], context: Context) -> Interpreter<'a> {
        let parameters = &self.outline.parameters;
        Interpreter {
            line,
            context,
            origin: self.origin,
            parameters,
            variables: &self.variables,
            names: names.to_vec(),
            divisors: Vec::new(),
        }
    }

    /// Whether the condition of a `where`, `win` or `lose` holds, unless it has no value here.
    fn decides(&self, condition: &Condition, position: &[i128]) -> Option<bool> {
        if self.nonlinear_limits.is_empty() {
            return Some(condition.holds(position));
        }
        let points: [Range; MOST_NUMBERS] =
            std::array::from_fn(|axis| Range::point(position.get(axis).copied().unwrap_or(0)));
        verdict(condition, &points)
    }

    /// Whether `where` allows a position. Like the next, it leaves any mistake for the listing of moves to report.
    pub fn allows(&self, position: &[i128]) -> bool {
        self.decides(&self.allowed, position) != Some(false)
    }

    /// Whether the mover has won, if a `win` or `lose` line ends the game here. `misere` is not applied.
    pub fn ending(&self, position: &[i128]) -> Option<bool> {
        for ending in &self.endings {
            if self.decides(&ending.condition, position)? {
                return Some(ending.is_win);
            }
        }
        None
    }

    pub(super) fn refuse_undefined(&self, position: &[i128]) -> Result<()> {
        let Some(first) = self.nonlinear_limits.first() else { return Ok(()) };
        let mut endings = self.endings.iter().map(|ending| self.decides(&ending.condition, position));
        if self.decides(&self.allowed, position).is_none()
            || endings.find(|holds| *holds != Some(false)) == Some(None)
        {
            return Err(Divisor::blame(&self.divisors, first, position, self.size()));
        }
        Ok(())
    }

    fn add_move(&mut self, clause: &Clause, most_left: usize) -> Result<()> {
        let line = &clause.line;
        let tokens = line.tokens(clause.span)?;
        let Some(arrow) = arrow(&tokens) else {
            return Err(clause.mistake(format!(
                "this has no `->`; write a move such as `{EXAMPLE}`, or begin with `where`, `win if`, `lose if`, \
                 `misere`, `let`, `start`, `title` or #"
            )));
        };
        let condition_at = (arrow..tokens.len()).find(|&index| tokens[index].is("if"));
        let before = unbracketed(&tokens[..arrow]);
        let after = unbracketed(&tokens[arrow + 1..condition_at.unwrap_or(tokens.len())]);
        let part = |tokens: &[Token]| Some(clause.part(tokens.first()?.span.to(tokens.last()?.span)));
        let (Some(from), Some(to)) = (part(before), part(after)) else {
            let sentence = format!("`->` needs a position on each side; write a move such as `{EXAMPLE}`");
            return Err(line.mistake(tokens[arrow].span, sentence));
        };
        let mut position = self.position_names(&from)?;
        if self.splits {
            if position.len() > 1 || most_left > MOST_NUMBERS {
                return Err(clause.mistake(format!(
                    "`and` after `->` splits one heap into at most {MOST_NUMBERS}, as in `n -> a and b`; put `if` before a condition, and give each move a line of its own"
                )));
            }
            position.extend((2..=most_left).map(|heap| format!("#{heap}")));
        }
        if self.names.is_empty() {
            self.variables = variables(&self.outline, position.len())?;
            self.names = position.iter().chain(self.free().map(|(free, _)| &free.name)).cloned().collect();
            if let Some(name) = self.outline.free.last().filter(|_| self.splits || self.size() > MOST_NUMBERS)
            {
                return Err(name.complaint(format!(
                    "cannot be free, in heaps that split or past {MOST_NUMBERS} numbers in a position; take it out"
                )));
            }
        }
        self.refuse_other_size(&from, position.len())?;
        position.extend_from_slice(&self.names[position.len()..]);
        if position.iter().zip(&self.names).any(|(name, first)| name != first && self.names.contains(name)) {
            return Err(from.mistake(format!(
                "these names are in another order than on the first line; write `{}` before every `->`",
                self.names.join(", ")
            )));
        }

        let mut interpreter = self.interpreter(line, &position, Context::Move);
        let joint = if self.splits { "and" } else { "," };
        let targets = self.parser(&to)?.all(|parser| parser.joined_by(joint, Parser::number))?;
        let mut targets =
            targets.iter().map(|target| interpreter.term(target)).collect::<Result<Vec<_>>>()?;
        if self.splits {
            if interpreter.names.len() == position.len()
                && targets.iter().filter(|target| target.as_number().is_none()).count() > 1
            {
                let growth =
                    targets.iter().fold(Term::letter(0).times(-1), |sum, target| sum.plus_times(1, target));
                if growth.is_linear() && growth.value(&[1 << 40; MOST_NUMBERS]) > 0 {
                    return Err(to.mistake("these heaps add up to more than the one that they come from; if they are different moves, give each a line of its own"));
                }
            }
            targets.resize(most_left, Term::default());
        }
        self.refuse_other_size(&to, targets.len())?;
        let unchanged = String::from_iter(position[targets.len()..].iter().map(|name| format!(", {name}")));
        targets.extend((targets.len()..position.len()).map(Term::letter));
        let typed = condition_at.map(|index| clause.from(tokens[index].span.end));
        let condition = match &typed {
            Some(typed) => interpreter.condition(&self.parser(typed)?.all(Parser::condition)?)?,
            None => Condition::ALWAYS,
        };
        let Interpreter { names, divisors, .. } = interpreter;
        if let Some(extra) = names.get(position.len() + MOST_CHOICES) {
            return Err(clause.mistake(format!(
                "`{extra}` is past the limit of {MOST_CHOICES} other letters in a move; split the move into several"
            )));
        }
        let typed_condition = typed.as_ref().map(Clause::text);
        let rule = MoveRule {
            clause: clause.clone(),
            names,
            targets,
            condition,
            typed_targets: to.text() + &unchanged,
            typed_condition,
            divisors,
        };
        if self.origin == Origin::Typed {
            refuse_doubtful_letters(line, &tokens, &rule)?;
        }
        self.moves.push(rule);
        Ok(())
    }

    fn position_names(&self, list: &Clause) -> Result<Vec<String>> {
        let mut names = Vec::new();
        let mut pieces = list.split(',');
        pieces.pop_if(|last| last.is_empty());
        for piece in pieces {
            let tokens = piece.line.tokens(piece.span)?;
            // In `a b` a comma is missing, but `left heap` is one name.
            let is_name = |_: &String| tokens.len() == 1 || tokens[0].span.end - tokens[0].span.start > 1;
            let complaint = match (piece.name().ok().filter(is_name), &tokens[..]) {
                (Some(name), _) if names.contains(&name) => {
                    "is named twice; give each number its own name, and compare them after `if`".to_owned()
                }
                _ if names.len() == MOST_NUMBERS => {
                    format!("is past the limit of {MOST_NUMBERS} numbers in a position; state such a game with Game::new")
                }
                (Some(name), _) if self.outline.parameters.iter().any(|parameter| parameter.name == name) => {
                    "has a value from `let`, so it cannot change; rename one, and give the first position after `start`".to_owned()
                }
                (Some(name), _) => {
                    names.push(name);
                    continue;
                }
                (None, [Token { kind: Lexeme::Sign(_), .. }]) => "has a meaning of its own; choose another name".to_owned(),
                (None, _) => "is not a name; before `->` put only names with commas between them, and say the rest after `if`".to_owned(),
            };
            return Err(if piece.is_empty() { list } else { &piece }.complaint(complaint));
        }
        Ok(names)
    }

    fn refuse_other_size(&self, list: &Clause, size: usize) -> Result<()> {
        let typed = &self.names[..self.size() - self.free().count()];
        if size == typed.len() {
            return Ok(());
        }
        Err(list.mistake(format!(
            "this has {}, but a position has {} ({}); give every one, changed or not, with commas only between them, and give each move a line of its own{}",
            counted(size, "number"),
            typed.len(),
            typed.join(", "),
            if typed.len() == 1 { "; to split a heap, write `a and b`" } else { "" }
        )))
    }

    fn add_rule(&mut self, clause: &Clause) -> Result<()> {
        let mut parser = self.parser(clause)?;
        if parser.take("misere") {
            self.misere = true;
            return parser.all(|_| Ok(()));
        }
        let is_where = parser.take("where");
        let is_win = !is_where && parser.take_words("win");
        if !is_where {
            parser.take_words("lose");
            parser.expect("if")?;
        }
        let expression = parser.all(Parser::condition)?;
        let typed = clause.line.text(expression.span);
        let mut interpreter = self.interpreter(&clause.line, &self.names, Context::Rule);
        let condition = interpreter.condition(&expression)?;
        let divisors = interpreter.divisors;
        self.divisors.extend(divisors);
        if !condition.is_linear() {
            self.nonlinear_limits.push(clause.clone());
        }
        if is_where {
            self.allowed = Condition::all([self.allowed.clone(), condition]);
            self.typed_allowed.push(typed);
        } else {
            self.endings.push(EndingRule { condition, is_win, typed });
        }
        Ok(())
    }

    fn add_start(&mut self, clause: &Clause) -> Result<()> {
        let list = clause.heading("start").unwrap_or(clause.clone());
        let list = list.after("at").filter(|rest| !rest.is_empty()).unwrap_or(list);
        if list.find('=').is_some() {
            let names = self.names.join(", ");
            return Err(list.mistake(format!(
                "a start needs no names; give only a number for each of {names}, in that order"
            )));
        }
        let numbers = self.parser(&list)?.all(Parser::numbers)?;
        if !self.splits {
            self.refuse_other_size(&list, numbers.len())?;
        }
        let mut start = Vec::new();
        for number in numbers {
            let typed = list.part(number.span);
            let value = self.outline.vocabulary().constant(&list.line, number)?.whole();
            let value = value.and_then(|value| u64::try_from(value).ok());
            start
                .push(value.ok_or_else(|| {
                    typed.complaint("is no position; use whole numbers from 0, below 2^64")
                })?);
        }
        start.extend(self.free().map(|(_, [_, value])| value));
        if !self.splits && !self.allows(&widened(&start)) {
            return Err(list.mistake("`where` does not allow this position; start at one that it allows"));
        }
        match self.start.replace(start) {
            Some(_) => Err(clause.mistake("this is a second start; keep one")),
            None => Ok(()),
        }
    }

    /// Refuses rules that cannot be played on several heaps at once.
    pub fn require_plain_heaps(&self) -> Result<()> {
        if !self.splits && self.size() > 1 {
            bail!(
                "A position of these rules has {}, so it is no single heap; use .game(…), or write moves such as `n -> a and b`.",
                counted(self.size(), "number")
            );
        } else if !self.endings.is_empty() || !self.typed_allowed.is_empty() {
            bail!(
                "Play on several heaps ends only when no move is left; take out `where`, `win if` and `lose if`, and put their conditions on the moves."
            );
        }
        Ok(())
    }

    /// Refuses a position of another length.
    pub fn require_size(&self, position: &[u64]) -> Result<()> {
        if position.len() != self.size() {
            let wanted = counted(self.size(), "number");
            bail!(
                "A position of these rules has {wanted}, not {}; give [{}].",
                position.len(),
                self.names.join(", ")
            );
        }
        Ok(())
    }
}

pub(crate) fn widened(position: &[u64]) -> Vec<i128> {
    position.iter().map(|&number| number.into()).collect()
}

fn has_keyword(clause: &Clause) -> bool {
    clause.line.token(clause.span.start).is_ok_and(|first| first.is("where") || first.is("misere"))
        || ["win", "lose", "start"].iter().any(|word| clause.heading(word).is_some())
}

fn arrow(tokens: &[Token]) -> Option<usize> {
    tokens.iter().position(|token| token.is("->"))
}

/// How many heaps a line's move leaves.
fn heaps_left(clause: &Clause) -> usize {
    let tokens = clause.line.tokens(clause.span).unwrap_or_default();
    let after = tokens
        .iter()
        .skip_while(|token| !token.is("->"))
        .take_while(|token| !token.is("if") && !token.is("where"));
    let after = Vec::from_iter(after);
    // With a comparison among them, an `if` is missing.
    let compares = after
        .iter()
        .any(|token| ["=", "!=", "<", "<=", ">", ">=", "in", "is"].iter().any(|sign| token.is(sign)));
    if compares { 1 } else { 1 + after.iter().filter(|token| token.is("and")).count() }
}

fn unbracketed(tokens: &[Token]) -> &[Token] {
    if Token::are_bracketed(tokens) { &tokens[1..tokens.len() - 1] } else { tokens }
}

fn is_step_of_contest(clause: &Clause) -> bool {
    let has_arrow = clause.line.tokens(clause.span).is_ok_and(|tokens| arrow(&tokens).is_some());
    !has_arrow
        && !has_keyword(clause)
        && ["chooses", "chance", "pay"].iter().any(|word| clause.split_at_word(word).is_some())
}
