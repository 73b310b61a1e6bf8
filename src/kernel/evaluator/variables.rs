//! What evcxr does not record about a notebook's variables, and keeping them through a failure.

use crate::definitions::Definitions;
use crate::rounding::Rounded;
use crate::source::{Source, mentions};
use ra_ap_syntax::AstNode;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Each variable's type, by name.
pub type Types = BTreeMap<String, String>;

/// Why a variable that the user made is not there.
#[derive(Clone)]
pub enum Absence {
    /// A cell moved its value, which had this type.
    UsedUp(String),
    /// The cell that would have made it failed.
    NeverMade,
    Lost,
}

#[derive(Default)]
pub struct Ledger {
    mutable: HashSet<String>,
    pub absent: HashMap<String, Absence>,
    pub definitions: Definitions,
    pub rounded: Rounded,
}

impl Ledger {
    /// Code that backs up each variable which the cell could replace, move or change.
    pub fn backups(source: &Source, variables: &Types) -> String {
        let bindings = source.bindings();
        let mut code = String::new();
        for name in variables.keys().filter(|name| mentions(&source.text, name)) {
            // One that is replaced before it is ever read can be moved, so it need not be `Clone`.
            let is_only_replaced =
                bindings.iter().find(|binding| binding.name == *name).is_some_and(|binding| {
                    let statement_end = source.range(binding.statement.syntax()).end;
                    !mentions(&source.text[..binding.range.start], name)
                        && !mentions(&source.text[binding.range.end..statement_end], name)
                });
            code += &if is_only_replaced {
                format!("::backsolve_cell::backup::set_aside({name:?}, {name}); ")
            } else {
                format!("::backsolve_cell::keep!({name}); ")
            };
        }
        code
    }

    /// Code that puts back the `kept` variables which a failed cell lost or may have changed.
    pub fn restoration(&self, kept: &[String], before: &Types, after: &Types) -> String {
        let mut code = String::new();
        for (name, type_name) in before.iter().filter(|(name, _)| kept.contains(name)) {
            let mutability = if self.mutable.contains(name) { "mut " } else { "" };
            if !after.contains_key(name) || self.mutable.contains(name) {
                code += &format!(
                    "let {mutability}{name}: {type_name} = ::backsolve_cell::backup::restored({name:?});\n"
                );
            }
        }
        code
    }

    /// The variables that a failed cell could have changed, and of which there is no backup.
    pub fn maybe_changed<'a>(&self, source: &Source, kept: &[String], now: &'a Types) -> Vec<&'a String> {
        let is_exposed = |name: &&String| self.mutable.contains(*name) && mentions(&source.text, name);
        now.keys().filter(is_exposed).filter(|name| !kept.contains(name)).collect()
    }

    pub fn record_success(&mut self, source: &Source, before: &Types, after: &Types) {
        for (name, type_name) in before.iter().filter(|(name, _)| !after.contains_key(*name)) {
            self.absent.insert(name.clone(), Absence::UsedUp(type_name.clone()));
        }
        for binding in source.bindings() {
            if after.contains_key(&binding.name) {
                self.absent.remove(&binding.name);
            } else {
                self.absent.insert(binding.name.clone(), Absence::UsedUp(String::new()));
            }
            if binding.is_mutable {
                self.mutable.insert(binding.name);
            } else {
                self.mutable.remove(&binding.name);
            }
        }
        self.definitions.record_origins(source, after, &self.mutable);
    }

    /// Returns the earlier variables that are gone.
    pub fn record_failure(&mut self, source: &Source, before: &Types, after: &Types) -> Vec<String> {
        for binding in source.bindings().into_iter().filter(|binding| !after.contains_key(&binding.name)) {
            self.absent.insert(binding.name, Absence::NeverMade);
        }
        let lost: Vec<String> = before.keys().filter(|name| !after.contains_key(*name)).cloned().collect();
        self.record_lost(&lost);
        lost
    }

    pub fn record_lost(&mut self, names: &[String]) {
        self.absent.extend(names.iter().map(|name| (name.clone(), Absence::Lost)));
    }
}

/// `` `a`, `b` ``
pub fn quoted_names<T: AsRef<str>>(names: &[T]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("`{}`", name.as_ref())).collect();
    quoted.join(", ")
}
