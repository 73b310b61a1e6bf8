//! Copies of earlier variables, to put back if the cell fails.

use crate::notes::Note;
use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;

thread_local!(static KEPT: RefCell<HashMap<&'static str, Box<dyn Any>>> = RefCell::default());

/// Takes over a variable that the cell is about to replace.
pub fn set_aside<T: Any>(name: &'static str, value: T) {
    put(name, Box::new(value));
}

/// Gives back a variable that the evaluator was told has been kept.
pub fn restored<T: Any>(name: &str) -> T {
    match take(name).and_then(|value| value.downcast().ok()) {
        Some(value) => *value,
        None => crate::fail(&"The backup is gone."),
    }
}

// These two are not generic, so that no cell has to compile them.
fn put(name: &'static str, value: Box<dyn Any>) {
    KEPT.with_borrow_mut(|kept| kept.insert(name, value));
    Note::Kept(name.to_owned()).send();
}

fn take(name: &str) -> Option<Box<dyn Any>> {
    KEPT.with_borrow_mut(|kept| kept.remove(name))
}

pub(crate) fn discard() {
    drop(KEPT.take());
}

/// Keeps a copy of a variable if it can be cloned.
///
/// Method lookup tries a receiver by value before it tries a reference to it, so [`Cloneable`] is
/// chosen wherever it applies.
#[macro_export]
macro_rules! keep {
    ($name:ident) => {{
        use $crate::backup::{Cloneable as _, Unique as _};
        $crate::backup::Original(&$name).keep(stringify!($name));
    }};
}

pub struct Original<'a, T>(pub &'a T);

pub trait Cloneable {
    fn keep(self, name: &'static str);
}

impl<T: Any + Clone> Cloneable for Original<'_, T> {
    fn keep(self, name: &'static str) {
        set_aside(name, self.0.clone());
    }
}

pub trait Unique {
    fn keep(self, _name: &'static str);
}

impl<T> Unique for &Original<'_, T> {
    fn keep(self, _name: &'static str) {}
}
