//! .

pub fn run() {}
