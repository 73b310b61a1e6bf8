//! A cell's text and its syntax tree. Offsets count bytes of the text, and lines count from 1.

use ra_ap_syntax::ast::{self, HasName};
use ra_ap_syntax::{AstNode, Edition, SourceFile, SyntaxNode, SyntaxToken, TextRange};
use std::ops::Range;

/// A cell is parsed as the body of a function.
const OPENING: &str = "fn cell(){";

pub struct Source {
    /// The cell with its commands blanked out, so that offsets and lines are the cell's own.
    pub text: String,
    /// The leading lines that are commands to evcxr or to the shell, each with its line number.
    pub commands: Vec<(usize, String)>,
    root: SyntaxNode,
    errors: Vec<TextRange>,
}

/// A variable that a top-level `let` makes.
pub struct Binding {
    pub name: String,
    pub is_mutable: bool,
    pub range: Range<usize>,
    pub statement: ast::LetStmt,
}

impl Source {
    pub fn parse(cell: &str) -> Self {
        let mut text = String::new();
        let mut commands = Vec::new();
        let mut in_preamble = true;
        for (number, line) in (1..).zip(cell.split_inclusive('\n')) {
            let words = line.trim();
            let is_command = line.starts_with('!') || (words.starts_with(':') && !words.starts_with("::"));
            in_preamble &= is_command || words.is_empty() || words.starts_with("//");
            if in_preamble && is_command {
                commands.push((number, words.to_owned()));
                text.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            } else {
                text += line;
            }
        }
        let parsed = SourceFile::parse(&format!("{OPENING}{text}\n}}"), Edition::Edition2024);
        let errors = parsed.errors().iter().map(|error| error.range()).collect();
        Self { text, commands, root: parsed.syntax_node(), errors }
    }

    fn offsets(range: TextRange) -> Range<usize> {
        let start = usize::from(range.start()).saturating_sub(OPENING.len());
        start..usize::from(range.end()).saturating_sub(OPENING.len())
    }

    pub fn range(&self, node: &SyntaxNode) -> Range<usize> {
        let range = Self::offsets(node.text_range());
        range.start.min(self.text.len())..range.end.min(self.text.len())
    }

    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// Every token with its offset, comments and spaces included.
    pub fn tokens(&self) -> impl Iterator<Item = (usize, SyntaxToken)> {
        let tokens = self.root.descendants_with_tokens().filter_map(|element| element.into_token());
        let own = tokens.filter(|token| usize::from(token.text_range().start()) >= OPENING.len());
        let placed = own.map(|token| (Self::offsets(token.text_range()).start, token));
        placed.take_while(|(offset, _)| *offset < self.text.len())
    }

    /// Where the last token that is not a comment ends.
    pub fn code_end(&self) -> usize {
        let last = self.tokens().filter(|(_, token)| !token.kind().is_trivia()).last();
        last.map_or(0, |(offset, token)| offset + token.text().len())
    }

    pub fn syntax_errors(&self) -> impl Iterator<Item = usize> {
        self.errors.iter().map(|&range| Self::offsets(range).start)
    }

    /// The top-level statements and items, then the last expression if there is one.
    pub fn statements(&self) -> Vec<SyntaxNode> {
        let body = self.root.descendants().find_map(ast::StmtList::cast);
        body.into_iter().flat_map(|body| body.syntax().children()).collect()
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        for statement in self.statements().into_iter().filter_map(ast::LetStmt::cast) {
            let Some(pattern) = statement.pat() else { continue };
            for identifier in pattern.syntax().descendants().filter_map(ast::IdentPat::cast) {
                let Some(name) = identifier.name() else { continue };
                bindings.push(Binding {
                    name: name.to_string(),
                    is_mutable: identifier.mut_token().is_some(),
                    range: self.range(name.syntax()),
                    statement: statement.clone(),
                });
            }
        }
        bindings
    }

    pub fn nodes<N: AstNode>(&self) -> impl Iterator<Item = N> + use<N> {
        // The first two are the file and the function that the cell is parsed in.
        self.root.descendants().skip(2).filter_map(N::cast)
    }

    /// The same with each macro as a call or an array, since a macro's arguments are mere tokens.
    pub fn without_macros(&self) -> Self {
        let mut text = self.text.clone();
        for call in self.nodes::<ast::MacroCall>() {
            let Some(arguments) = call.token_tree() else { continue };
            let (start, opener) = (self.range(call.syntax()).start, self.range(arguments.syntax()).start);
            let name = if text[opener..].starts_with('(') { "call" } else { "" };
            text.replace_range(start..opener, &format!("{name:0$.0$}", opener - start));
        }
        // Macros may nest.
        if text == self.text { Self::parse(&text) } else { Self::parse(&text).without_macros() }
    }

    /// The offset of a line and a column, which counts characters from 1.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        start + offset_of(&self.text[start..], column - 1)
    }
}

/// A node's tokens, without spaces and comments.
pub fn words(node: &SyntaxNode) -> impl Iterator<Item = SyntaxToken> + use<> {
    node.descendants_with_tokens()
        .filter_map(|element| element.into_token())
        .filter(|token| !token.kind().is_trivia())
}

/// Replaces a range of a text, which may be empty.
pub type Edit = (Range<usize>, String);

/// The edits must be in the order of the text.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut result = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        result += &text[copied..range.start];
        result += replacement;
        copied = range.end;
    }
    result + &text[copied..]
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether `word` stands anywhere in `text`, even in a string, where it may be a format argument.
pub fn mentions(text: &str, word: &str) -> bool {
    text.split(|character| !is_word_character(character)).any(|found| found == word)
}

/// The byte offset of a cursor that counts characters.
pub fn offset_of(text: &str, cursor: usize) -> usize {
    text.char_indices().nth(cursor).map_or(text.len(), |(offset, _)| offset)
}
