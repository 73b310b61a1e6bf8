//! Which variables a cell makes stale by defining something anew.
//!
//! evcxr would read the bytes of a value as the new form of its type, and a game would go on calling
//! the old form of a function. Both are found by name, which may drop a variable too many but none too few.

use crate::source::{Source, mentions, words};
use crate::variables::Types;
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, ast};
use std::collections::{HashMap, HashSet};

type Names = HashSet<String>;

/// Types whose values are finished results, and call nothing of the notebook's.
const PLAIN_TYPES: &str = "bool char str String u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 \
    Vec VecDeque Option Box HashMap HashSet BTreeMap BTreeSet Range RangeInclusive \
    Chart Count DataFrame Fraction Outcome Sequence";

struct Definition {
    /// What other code calls it by: its name, the names in a module, or the type of an `impl`.
    names: Names,
    uses: Names,
    /// Its code, without spaces and comments.
    text: String,
    /// Whether a change to it may change how values are laid out. A constant may size an array.
    shapes_values: bool,
    /// The types of its fields.
    fields: String,
}

#[derive(Default)]
pub struct Definitions {
    /// By name, or by the heading of an `impl`.
    items: HashMap<String, Definition>,
    /// The names in the code that made each variable.
    origins: HashMap<String, Names>,
}

/// The names that code uses, but for its fields and methods.
fn names_in(node: &SyntaxNode) -> Names {
    let names = words(node).filter(|token| token.kind() == SyntaxKind::IDENT);
    let is_member = |token: &ra_ap_syntax::SyntaxToken| {
        let dot = token.prev_token().filter(|dot| dot.text() == ".");
        // In a macro, `..` is two dots.
        dot.is_some_and(|dot| dot.prev_token().is_none_or(|before| before.text() != "."))
    };
    names.filter(|token| !is_member(token)).map(|token| token.text().to_owned()).collect()
}

fn name_of(item: &SyntaxNode) -> Option<ast::Name> {
    item.children().find_map(ast::Name::cast)
}

fn definition(item: SyntaxNode) -> Option<(String, Definition)> {
    let (key, names, start) = match ast::Item::cast(item.clone())? {
        ast::Item::Impl(block) => {
            let (owner, role) = (block.self_ty()?, block.trait_().map(|role| role.to_string()));
            (format!("{role:?} for {owner}"), names_in(owner.syntax()), item.text_range().start())
        }
        _ => {
            let name = name_of(&item)?;
            let inner = item
                .descendants()
                .filter(|node| node.parent().is_some_and(|list| list.kind() == SyntaxKind::ITEM_LIST));
            let names = inner.filter_map(|node| name_of(&node)).chain([name.clone()]);
            // Attributes before the name change neither what a value holds nor what code does.
            (name.to_string(), names.map(|name| name.to_string()).collect(), name.syntax().text_range().end())
        }
    };
    let code = words(&item).filter(|token| token.text_range().start() >= start);
    let field_types = item.descendants().filter(|node| {
        let is_field = |field: SyntaxNode| {
            matches!(
                field.kind(),
                SyntaxKind::RECORD_FIELD | SyntaxKind::TUPLE_FIELD | SyntaxKind::TYPE_ALIAS
            )
        };
        ast::Type::can_cast(node.kind()) && node.parent().is_some_and(is_field)
    });
    let definition = Definition {
        names,
        uses: names_in(&item),
        text: code.map(|token| format!("{token} ")).collect(),
        shapes_values: !matches!(item.kind(), SyntaxKind::FN | SyntaxKind::IMPL | SyntaxKind::STATIC),
        fields: field_types.map(|field| format!("{field} ")).collect(),
    };
    Some((key, definition))
}

impl Definitions {
    /// The variables that hold a type or call code which this cell defines anew, and differently.
    pub fn outdated(&self, source: &Source, variables: &Types) -> Vec<String> {
        let fresh = source.statements().into_iter().filter_map(definition);
        let changed: Vec<&Definition> =
            fresh.filter_map(|(key, new)| self.items.get(&key).filter(|old| old.text != new.text)).collect();
        let reshaped = self.affected(&changed, |item| item.shapes_values);
        let recoded = self.affected(&changed, |_| true);
        let is_outdated = |(name, type_name): &(&String, &String)| {
            let is_made_of = |names: &Names| names.iter().any(|name| mentions(type_name, name));
            let calls_old_code = is_made_of(&recoded)
                || self.origins.get(*name).is_some_and(|origin| !origin.is_disjoint(&recoded));
            is_made_of(&reshaped) || (calls_old_code && !self.is_plain(type_name, &mut Vec::new()))
        };
        variables.iter().filter(is_outdated).map(|(name, _)| name.clone()).collect()
    }

    /// The names of the `changed` items and of all that use them, among the items that `count`.
    fn affected(&self, changed: &[&Definition], counts: impl Fn(&Definition) -> bool) -> Names {
        let mut names: Names =
            changed.iter().filter(|item| counts(item)).flat_map(|item| item.names.clone()).collect();
        while let Some(user) = self
            .items
            .values()
            .find(|item| counts(item) && !item.uses.is_disjoint(&names) && !item.names.is_subset(&names))
        {
            names.extend(user.names.clone());
        }
        names
    }

    /// `seen` holds the notebook's own types that have been looked into, as one may hold itself.
    fn is_plain(&self, type_name: &str, seen: &mut Vec<String>) -> bool {
        let parsed = Source::parse(&type_name.replace("'static", ""));
        let names = parsed.tokens().map(|(_, token)| token).filter(|token| {
            let is_module = token.next_token().is_some_and(|next| next.text().starts_with(':'));
            token.kind().is_any_identifier() && !is_module
        });
        names.map(|token| token.text().to_owned()).collect::<Vec<_>>().into_iter().all(|name| {
            if seen.contains(&name) {
                return true;
            }
            seen.push(name.clone());
            match self.items.get(&name) {
                Some(own) => self.is_plain(&own.fields, seen),
                None => mentions(PLAIN_TYPES, &name),
            }
        })
    }

    /// evcxr keeps a cell's items as soon as it compiles, even if it then fails.
    pub fn record_items(&mut self, source: &Source) {
        self.items.extend(source.statements().into_iter().filter_map(definition));
    }

    /// Notes what went into each variable that the cell made, and into each `mutable` one that it named.
    pub fn record_origins(&mut self, source: &Source, variables: &Types, mutable: &Names) {
        let bindings = source.bindings();
        for statement in source.statements().iter().filter(|node| !ast::Item::can_cast(node.kind())) {
            let mut origin = names_in(statement);
            let made: Vec<&String> = bindings
                .iter()
                .filter(|made| made.statement.syntax() == statement)
                .map(|made| &made.name)
                .collect();
            // The pattern names the variable, and does not read its last value.
            if let Some(value) =
                ast::LetStmt::cast(statement.clone()).and_then(|statement| statement.initializer())
            {
                origin = names_in(value.syntax());
            }
            let touched: Vec<String> = origin.intersection(mutable).cloned().collect();
            for name in origin.clone() {
                if variables.get(&name).is_none_or(|type_name| !self.is_plain(type_name, &mut Vec::new())) {
                    origin.extend(self.origins.get(&name).cloned().unwrap_or_default());
                }
            }
            for name in made.into_iter().cloned().chain(touched) {
                self.origins.insert(name, origin.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTEBOOK: &str = "const MOST: u64 = 3;
        fn steps() -> Vec<u64> { (1..=MOST).collect() }
        fn moves(n: u64) -> Vec<u64> { steps().into_iter().filter_map(|k| n.checked_sub(k)).collect() }
        struct Pile { left: Vec<Pile> }
        impl Pile { fn next(&self) -> Vec<Pile> { vec![] } }
        mod coins { pub struct Purse(pub u8); }
        use coins::Purse;
        let game = Game::new(9, moves);
        let solution = game.solve()?;
        let table = solution.table()?;
        let pile = Pile { left: vec![] };
        let piles = Game::new(pile, |pile| pile.next());
        let mut all = vec![];
        for n in 0..3 { all.push(Game::new(n, |n| moves(n))); }
        let other = race(table.height() as u64, [1]).solve()?.moves(0);
        let purse = Purse(1);";

    fn outdated_by(cell: &str) -> String {
        let types = "game=Game<u64>;solution=Solution<u64>;table=polars::frame::DataFrame;pile=Pile;\
            piles=Game<Pile>;all=Vec<Game<u64>>;other=Solution<u64>;purse=Purse";
        let pairs = types.split(';').filter_map(|pair| pair.split_once('='));
        let variables: Types = pairs.map(|(name, type_name)| (name.into(), type_name.into())).collect();
        let mut definitions = Definitions::default();
        definitions.record_items(&Source::parse(NOTEBOOK));
        definitions.record_origins(&Source::parse(NOTEBOOK), &variables, &Names::from(["all".to_owned()]));
        definitions.outdated(&Source::parse(cell), &variables).join(" ")
    }

    #[test]
    fn what_would_run_old_code_or_has_an_old_shape_is_outdated_and_results_stay() {
        assert_eq!(outdated_by("fn moves(n: u64) -> Vec<u64> { vec![] }"), "all game solution");
        assert_eq!(outdated_by("fn steps() -> Vec<u64> { vec![2] }"), "all game solution");
        assert_eq!(outdated_by("const MOST: u64 = 4;"), "all game solution");
        assert_eq!(outdated_by("impl Pile { fn next(&self) -> Vec<Pile> { todo!() } }"), "piles");
        assert_eq!(outdated_by("struct Pile(u8);"), "pile piles");
        assert_eq!(outdated_by("mod coins { pub struct Purse(pub String); }"), "purse");
        assert_eq!(outdated_by(&NOTEBOOK.replace("{ ", "{ // the same\n")), "");
    }
}
