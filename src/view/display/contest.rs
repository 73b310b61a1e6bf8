//! How contests show themselves.

use super::Output;
use crate::contest::summary::summary;
use crate::{Contest, ContestSolution, Fraction, Next};
use std::fmt::Display;

shown_as!(Contest<P>, Next<P>, Fraction => |value| Ok(Output::sentence(value as &dyn Display)));
shown_as!(ContestSolution<P> => |solution| Ok(Output::headed(&solution.solved.title, &summary(&solution.solved))));
