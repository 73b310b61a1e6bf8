//! Stopping at a value that a statement throws away by mistake: an `Err`, or a changed copy.
//!
//! The compiler warns of both, but evcxr shows no warning. As in `showing`, method lookup prefers the
//! trait for a value to the one for a reference. A panic is what tells the evaluator the line.

use std::fmt::Display;

pub struct Discarded<'a, T>(pub &'a T);

pub trait Fallible {
    fn heed(self);
}

impl<T, E: Display> Fallible for Discarded<'_, Result<T, E>> {
    #[track_caller]
    fn heed(self) {
        if let Err(error) = self.0 {
            panic!("{error}\nTo go on when this call fails, put `let _ =` before it.");
        }
    }
}

pub trait Infallible {
    fn heed(self);
}

impl<T> Infallible for &Discarded<'_, T> {
    #[track_caller]
    fn heed(self) {
        // No method of the library changes its receiver, so a value of one of its types is always new.
        if std::any::type_name::<T>().starts_with("backsolve::") {
            panic!(
                "This line has no effect, as it makes a new value; keep that, as in `let game = game.misere();`."
            );
        }
    }
}
