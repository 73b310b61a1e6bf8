//! The user's closures that name and draw positions.

use super::picture::Picture;
use std::sync::Arc;

type Of<P, Answer> = Option<Arc<dyn Fn(P) -> Answer + Send + Sync>>;

pub(crate) struct Reading<P> {
    pub label: Of<P, String>,
    pub move_name: Of<(P, P), String>,
    pub picture: Of<P, Result<Picture, String>>,
}

impl<P> Default for Reading<P> {
    fn default() -> Self {
        Self { label: None, move_name: None, picture: None }
    }
}

impl<P> Clone for Reading<P> {
    fn clone(&self) -> Self {
        Self { label: self.label.clone(), move_name: self.move_name.clone(), picture: self.picture.clone() }
    }
}

/// Which of them a game has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given {
    pub labels: bool,
    pub move_names: bool,
    pub pictures: bool,
}

impl<P> Reading<P> {
    pub fn given(&self) -> Given {
        Given {
            labels: self.label.is_some(),
            move_names: self.move_name.is_some(),
            pictures: self.picture.is_some(),
        }
    }
}
