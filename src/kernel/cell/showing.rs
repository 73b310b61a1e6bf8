//! Showing a cell's last value in the best way that its type allows, with one compilation.
//!
//! Method lookup tries a receiver by value before it tries a reference to it. Each pair of traits
//! here uses that order to prefer one implementation and fall back on another.

use crate::fail;
use crate::notes::Note;
use std::fmt::{Debug, Display};

/// Shows a value by its own `evcxr_display`, or else by `Debug`. An `Ok` shows what it holds, and an
/// `Err` fails the cell.
#[macro_export]
macro_rules! show {
    ($value:expr) => {{
        use $crate::showing::{Bare as _, Debugged as _, Named as _, Nothing as _, Wrapped as _};
        $crate::showing::Shown(&$value).peel().peel().peel().0.evcxr_display();
    }};
}

pub struct Shown<'a, T: ?Sized>(pub &'a T);

impl Shown<'_, Result<usize, usize>> {
    /// The `Err` of a binary search is an answer.
    pub fn peel(self) -> Self {
        self
    }
}

pub trait Wrapped<'a> {
    type Inner: ?Sized;
    fn peel(self) -> Shown<'a, Self::Inner>;
}

impl<'a, T, E: Display> Wrapped<'a> for Shown<'a, Result<T, E>> {
    type Inner = T;

    fn peel(self) -> Shown<'a, T> {
        match self.0 {
            Ok(value) => Shown(value),
            Err(error) => fail(error),
        }
    }
}

macro_rules! pointers {
    ($($pointer:ty),+) => {$(
        impl<'a, T: ?Sized> Wrapped<'a> for Shown<'a, $pointer> {
            type Inner = T;

            fn peel(self) -> Shown<'a, T> {
                Shown(self.0)
            }
        }
    )+};
}

pointers!(&T, &mut T, Box<T>, std::rc::Rc<T>, std::sync::Arc<T>);

pub trait Bare<'a, T: ?Sized> {
    fn peel(self) -> Shown<'a, T>;
}

impl<'a, T: ?Sized> Bare<'a, T> for &Shown<'a, T> {
    fn peel(self) -> Shown<'a, T> {
        Shown(self.0)
    }
}

pub trait Nothing {
    fn evcxr_display(&self) {}
}

impl Nothing for () {}

pub trait Debugged {
    fn evcxr_display(&self);
}

impl<T: Debug + ?Sized> Debugged for &T {
    fn evcxr_display(&self) {
        Note::Text(format!("{self:?}")).send();
    }
}

pub trait Named {
    fn evcxr_display(&mut self);
}

impl<T: ?Sized> Named for &T {
    fn evcxr_display(&mut self) {
        let name = std::any::type_name::<T>().replace("ctx::", "");
        let text = format!("A value of type {name}. To see inside a type of your own, derive Debug for it.");
        Note::Text(text).send();
    }
}
