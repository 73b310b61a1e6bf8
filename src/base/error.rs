//! The one error type.

use std::fmt;

/// What went wrong, as one sentence: the value at fault, then the cure.
///
/// ```
/// use backsolve::prelude::*;
/// let error = race(50, [0, 1]).solve().unwrap_err();
/// assert!(error.to_string().contains("step of 0"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

/// A result whose error is [`Error`] unless another is named.
///
/// ```
/// # use backsolve::prelude::*;
/// fn opener(target: u64) -> Result<Outcome> { race(target, 1..=3).solve()?.outcome(0) }
/// assert_eq!(opener(20)?, Outcome::Loss);
/// # Ok::<(), Error>(())
/// ```
// The second parameter lets the prelude shadow `std`'s alias, which evcxr's generated code uses.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of your own, as for a row of a `sweep` that makes no sense.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let table = sweep([2, 0], |n| if n > 0 { Ok(6 / n) } else { Err(Error::new("No heap is empty.")) });
    /// assert_eq!(table.unwrap_err().to_string(), "Row 2 of the sweep: No heap is empty.");
    /// ```
    pub fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! error {
    ($($sentence:tt)*) => { $crate::base::Error::new(format!($($sentence)*)) };
}

macro_rules! bail {
    ($($sentence:tt)*) => { return Err($crate::base::error!($($sentence)*)) };
}

/// Makes `Debug` print the same short sentence as `Display`, since evcxr falls back to `Debug`.
/// It prints that as it is, so users' text must not spell its markers.
macro_rules! debug_as_display {
    ($name:ident $(<$position:ident>)?) => {
        impl$(<$position>)? std::fmt::Debug for $name$(<$position>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&$crate::base::defused(&self.to_string()))
            }
        }
    };
}

// `unwrap` and a failing `main` print `Debug`, and should show the sentence too.
debug_as_display!(Error);

pub(crate) use {bail, debug_as_display, error};
