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

    /// The name and the text of each type that the cell defines, and of each constant, as one may size a type.
    pub fn types(&self) -> Vec<(String, String)> {
        let definition = |node: SyntaxNode| {
            let name = match ast::Item::cast(node.clone())? {
                ast::Item::Struct(item) => item.name(),
                ast::Item::Enum(item) => item.name(),
                ast::Item::Union(item) => item.name(),
                ast::Item::Const(item) => item.name(),
                ast::Item::TypeAlias(item) => item.name(),
                _ => None,
            }?;
            // Comments, spaces and attributes before the name do not change what a value holds.
            let tokens = node.descendants_with_tokens().filter_map(|element| element.into_token());
            let after_name = tokens.filter(|token| {
                !token.kind().is_trivia() && token.text_range().start() >= name.syntax().text_range().end()
            });
            let words: Vec<String> = after_name.map(|token| token.text().to_owned()).collect();
            Some((name.to_string(), words.join(" ")))
        };
        self.statements().into_iter().filter_map(definition).collect()
    }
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
