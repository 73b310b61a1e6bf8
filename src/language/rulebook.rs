//! Rules that have been read: what each line of the text says.

use super::condition::Condition;
use super::doubts::refuse_doubtful_letters;
use super::parser::{Context, Origin, Parser};
use super::term::Term;
use super::tokens::{Excerpt, Lexeme, Line, Token};
use crate::base::{Result, bail, counted, grouped, joined};

pub(crate) const MOST_NUMBERS: usize = 8;
pub(crate) const MOST_CHOICES: usize = 8;
const MOST_CHARACTERS: usize = 20_000;
const MOST_RULES: usize = 100;
const EXAMPLE: &str = "n -> n - k if 1 <= k <= 3";

#[derive(Clone)]
pub(crate) struct MoveRule {
    /// What an error calls its line.
    pub place: String,
    /// The position's names as this line gives them, then the letters that the mover chooses.
    pub names: Vec<String>,
    pub targets: Vec<Term>,
    pub condition: Condition,
    pub typed_targets: String,
    pub typed_condition: Option<String>,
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
    pub text: String,
    /// The names of a position's numbers, as the first move gives them.
    pub names: Vec<String>,
    pub moves: Vec<MoveRule>,
    /// Every `where` at once.
    pub allowed: Condition,
    pub typed_allowed: Vec<String>,
    /// The first that holds decides.
    pub endings: Vec<EndingRule>,
    pub misere: bool,
    origin: Origin,
}

impl Rulebook {
    pub fn read(text: &str, origin: Origin) -> Result<Self> {
        let lines = lines(text)?;
        let tokens = lines.iter().map(Line::tokens).collect::<Result<Vec<_>>>()?;
        let mut rules = Vec::new();
        for (line, tokens) in lines.iter().zip(&tokens) {
            let pieces = tokens.split(|token| token.is(";")).filter(|piece| !piece.is_empty());
            rules.extend(pieces.map(|piece| (line, piece)));
        }
        if rules.len() > MOST_RULES {
            bail!(
                "There are {} rules, and the limit is {MOST_RULES}; let a letter such as k stand for many moves.",
                rules.len()
            );
        }
        let mut book = Self {
            text: text.to_owned(),
            names: Vec::new(),
            moves: Vec::new(),
            allowed: Condition::ALWAYS,
            typed_allowed: Vec::new(),
            endings: Vec::new(),
            misere: false,
            origin,
        };
        // The other rules use the names that the moves give, wherever they stand.
        let has_keyword =
            |tokens: &[Token]| ["where", "win", "lose", "misere"].iter().any(|word| tokens[0].is(word));
        for (line, tokens) in rules.iter().filter(|(_, tokens)| !has_keyword(tokens)) {
            book.add_move(line, tokens)?;
        }
        if book.moves.is_empty() {
            bail!("The rules have no move; write one on a line, as in `{EXAMPLE}`.");
        }
        for (line, tokens) in rules.iter().filter(|(_, tokens)| has_keyword(tokens)) {
            book.add_rule(line, tokens)?;
        }
        Ok(book)
    }

    /// How many numbers a position has.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// Reads a condition on a position, which may use all that a claim may.
    pub fn claim(&self, text: &str) -> Result<Condition> {
        self.read_alone(text, Context::Claim, |parser| parser.condition())
    }

    /// Whether a stored claim is true only as `/` rounds down, which a typed one would have to say.
    pub fn rounds_down(&self, claim: &str) -> bool {
        claim.contains(['/', '÷', '∕'])
            && Self { origin: Origin::Typed, ..self.clone() }.claim(claim).is_err()
    }

    /// Reads an expression in a position's numbers.
    pub fn expression(&self, text: &str) -> Result<Term> {
        self.read_alone(text, Context::Rule, |parser| parser.term())
    }

    fn read_alone<T>(&self, text: &str, context: Context, read: fn(&mut Parser) -> Result<T>) -> Result<T> {
        refuse_long(text)?;
        let line = Line::new("The claim".to_owned(), &uncommented(text));
        let tokens = line.tokens()?;
        if tokens.is_empty() {
            bail!("The claim is empty; say when the mover loses, as in \"{} % 4 = 0\".", self.names[0]);
        }
        let mut parser = Parser::new(&line, &tokens, &self.names, context, self.origin);
        let result = read(&mut parser)?;
        parser.finish()?;
        Ok(result)
    }

    /// Whether the mover has won, if a `win` or `lose` line ends the game here. `misere` is not applied.
    pub fn ending(&self, position: &[i128]) -> Option<bool> {
        self.endings.iter().find(|ending| ending.condition.holds(position)).map(|ending| ending.is_win)
    }

    fn add_move(&mut self, line: &Line, tokens: &[Token]) -> Result<()> {
        let Some(arrow) = tokens.iter().position(|token| token.is("->")) else {
            let cure = format!(
                "write a move such as `{EXAMPLE}`, or begin with `where`, `win if`, `lose if`, `misere` or #"
            );
            return Err(line.mistake(span_of(tokens), format!("this has no `->`; {cure}")));
        };
        let condition_at =
            (arrow..tokens.len()).find(|&index| tokens[index].is("if")).unwrap_or(tokens.len());
        let before = unbracketed(&tokens[..arrow]);
        let after = unbracketed(&tokens[arrow + 1..condition_at]);
        if before.is_empty() || after.is_empty() {
            let sentence = format!("`->` needs a position on each side; write a move such as `{EXAMPLE}`");
            return Err(line.mistake(tokens[arrow].span, sentence));
        }
        let position = position_names(line, before)?;
        if self.names.is_empty() {
            self.names.clone_from(&position);
        }
        self.refuse_other_size(line, before, position.len())?;
        if position.iter().zip(&self.names).any(|(name, first)| name != first && self.names.contains(name)) {
            let sentence = format!(
                "these names are in another order than on the first line; write `{}` before every `->`",
                self.names.join(", ")
            );
            return Err(line.mistake(span_of(before), sentence));
        }

        let mut parser = Parser::new(line, after, &position, Context::Move, self.origin);
        let targets = parser.list(Parser::term)?;
        parser.finish()?;
        self.refuse_other_size(line, after, targets.len())?;

        let mut condition = Condition::ALWAYS;
        let mut typed_condition = None;
        if condition_at < tokens.len() {
            parser = Parser::new(line, &tokens[condition_at..], &parser.names, Context::Move, self.origin);
            parser.expect("if")?;
            condition = parser.condition()?;
            parser.finish()?;
            typed_condition = Some(line.text(span_of(&tokens[condition_at + 1..])));
        }
        let names = parser.names;
        if let Some(extra) = names.get(position.len() + MOST_CHOICES) {
            let sentence = format!(
                "`{extra}` is past the limit of {MOST_CHOICES} other letters in a move; split the move into several"
            );
            return Err(line.mistake(span_of(tokens), sentence));
        }
        let place = line.place.clone();
        let typed_targets = line.text(span_of(after));
        let rule = MoveRule { place, names, targets, condition, typed_targets, typed_condition };
        if self.origin == Origin::Typed {
            refuse_doubtful_letters(line, tokens, &rule)?;
        }
        self.moves.push(rule);
        Ok(())
    }

    fn refuse_other_size(&self, line: &Line, tokens: &[Token], size: usize) -> Result<()> {
        if size == self.size() {
            return Ok(());
        }
        let sentence = format!(
            "this has {}, but a position has {} ({}); give every one, changed or not, with commas only between them, and give each move a line of its own",
            counted(size, "number"),
            self.size(),
            self.names.join(", ")
        );
        Err(line.mistake(span_of(tokens), sentence))
    }

    fn add_rule(&mut self, line: &Line, tokens: &[Token]) -> Result<()> {
        let mut parser = Parser::new(line, tokens, &self.names, Context::Rule, self.origin);
        if parser.take("misere") {
            self.misere = true;
        } else if parser.take("where") {
            self.allowed = Condition::all([self.allowed.clone(), parser.condition()?]);
            self.typed_allowed.push(line.text(span_of(&tokens[1..])));
        } else {
            let is_win = parser.take("win");
            parser.take("lose");
            parser.expect("if")?;
            let condition = parser.condition()?;
            self.endings.push(EndingRule { condition, is_win, typed: line.text(span_of(&tokens[2..])) });
        }
        parser.finish()
    }
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The text on one line, without its comments.
pub(crate) fn uncommented(text: &str) -> String {
    joined(text.split(is_line_break).map(|line| line.split('#').next().unwrap_or_default()), " ")
}

fn refuse_long(text: &str) -> Result<()> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        bail!("The text is longer than the limit of {} characters; shorten it.", grouped(MOST_CHARACTERS));
    }
    Ok(())
}

/// The lines, numbered from the first that is not blank.
fn lines(text: &str) -> Result<Vec<Line>> {
    refuse_long(text)?;
    let text = text.replace("\r\n", "\n");
    let numbered = text.trim_start().split(is_line_break).enumerate();
    Ok(numbered.map(|(index, line)| Line::new(format!("Line {}", index + 1), line)).collect())
}

fn span_of(tokens: &[Token]) -> Excerpt {
    tokens[0].span.to(tokens[tokens.len() - 1].span)
}

/// The tokens without a pair of brackets round them all, as in `(a, b)`.
fn unbracketed(tokens: &[Token]) -> &[Token] {
    let [first, inner @ .., last] = tokens else { return tokens };
    let mut depth = 0;
    let stays_open = inner.iter().all(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth >= 0
    });
    if first.is("(") && last.is(")") && stays_open && depth == 0 { inner } else { tokens }
}

fn position_names(line: &Line, tokens: &[Token]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for piece in tokens.split(|token| token.is(",")) {
        let span = span_of(if piece.is_empty() { tokens } else { piece });
        let complaint = match piece {
            [Token { kind: Lexeme::Name(name), .. }] if names.contains(name) => {
                "is named twice; give each number its own name, and compare them after `if`".to_owned()
            }
            _ if names.len() == MOST_NUMBERS => {
                format!("is past the limit of {MOST_NUMBERS} numbers in a position; state such a game with Game::new")
            }
            [Token { kind: Lexeme::Name(name), .. }] => {
                names.push(name.clone());
                continue;
            }
            [Token { kind: Lexeme::Sign(_), .. }] => "has a meaning of its own; choose another name".to_owned(),
            _ => "is not a name; before `->` put only names with commas between them, and say the rest after `if`".to_owned(),
        };
        return Err(line.mistake(span, format!("{} {complaint}", line.quoted(span))));
    }
    Ok(names)
}
