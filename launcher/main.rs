// The program is in the other package. `cargo package` builds this one by itself too, and finds none.
#[cfg(in_checkout)]
include!("../src/bin/backsolve/main.rs");

#[cfg(not(in_checkout))]
fn main() {
    eprintln!("This package only serves `cargo run` in a checkout; install `backsolve`.");
}
