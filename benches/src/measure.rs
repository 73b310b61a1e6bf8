//! Timing, and the one way that a comparison is reported.

use std::time::Instant;

pub struct Timed<T> {
    pub seconds: f64,
    pub answer: T,
}

impl<T> Timed<T> {
    /// Puts the answer in a comparable form, off the clock.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Timed<U> {
        Timed { seconds: self.seconds, answer: convert(self.answer) }
    }
}

pub fn once<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let began = Instant::now();
    let answer = std::hint::black_box(work());
    Timed { seconds: began.elapsed().as_secs_f64(), answer }
}

pub fn best_of<T>(runs: usize, work: impl Fn() -> T) -> Timed<T> {
    (0..runs).map(|_| once(&work)).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("at least one run")
}

pub fn compare<T: PartialEq>(work: &str, ours: &Timed<T>, peer: &str, theirs: &Timed<T>) {
    assert!(ours.answer == theirs.answer, "{work}: {peer} gives another answer");
    let ratio = theirs.seconds / ours.seconds;
    println!("  {work}: {:.4} s; {peer}: {:.3} s; {ratio:.1}× as fast", ours.seconds, theirs.seconds);
}

/// The most memory that this process has held. Only Linux tells.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
