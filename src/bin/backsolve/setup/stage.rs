//! One stage of set-up, as the user sees it.

use crate::cache::{self, Cache};
use crate::process::{Supervised, TICK, lines};
use anyhow::{Result, bail};
use std::fs::File;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const LINES_SHOWN_ON_FAILURE: usize = 30;

pub struct Stage<'a> {
    name: &'static str,
    usual_time: &'static str,
    /// Children inherit it as their input, so one that outlives a killed set-up still holds it.
    lock: &'a File,
    progress_file: PathBuf,
    began: Instant,
    last_report: Option<Instant>,
    /// How many packages it has fetched or compiled.
    packages: usize,
    may_speak: Option<&'a AtomicBool>,
}

impl<'a> Stage<'a> {
    pub fn new(name: &'static str, usual_time: &'static str, cache: &Cache, lock: &'a File) -> Self {
        let progress_file = cache.progress_file();
        // A killed set-up may have left one. Progress is a courtesy, so failing to write it stops nothing.
        let _ = cache::remove(&progress_file);
        Self {
            name,
            usual_time,
            lock,
            progress_file,
            began: Instant::now(),
            last_report: None,
            packages: 0,
            may_speak: None,
        }
    }

    /// Says nothing until this is set, as another stage is speaking.
    pub fn once(mut self, may_speak: &'a AtomicBool) -> Self {
        self.may_speak = Some(may_speak);
        self
    }

    fn is_silent(&self) -> bool {
        self.may_speak.is_some_and(|may_speak| !may_speak.load(Relaxed))
    }

    /// If the command fails, the inner error is the end of what it printed.
    pub fn attempt(&mut self, command: &mut Command) -> Result<Result<(), String>> {
        let (reader, writer) = std::io::pipe()?;
        command.stdin(self.lock.try_clone()?).stdout(writer.try_clone()?).stderr(writer);
        let (mut child, output) = (Supervised::spawn(command, Duration::ZERO)?, lines(reader));
        // The command holds the pipe open until it is given something else.
        command
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .stdin(std::process::Stdio::null());
        let (mut log, mut latest) = (Vec::new(), String::new());
        let mut take = |stage: &mut Self, line: String| {
            let mut words = line.split_whitespace();
            if let (Some("Compiling" | "Checking" | "Collecting"), Some(package)) =
                (words.next(), words.next())
            {
                stage.packages += 1;
                latest = package.chars().take_while(|&c| c.is_alphanumeric() || "-_".contains(c)).collect();
            }
            log.extend(Some(line).filter(|line| !line.is_empty()));
            stage.report(&latest);
        };
        let status = child.wait(|| {
            output.try_iter().chain([String::new()]).for_each(|line| take(self, line));
            Ok(())
        })?;
        std::iter::from_fn(|| output.recv_timeout(Duration::from_secs(1)).ok())
            .for_each(|line| take(self, line));
        Ok(if status.success() {
            Ok(())
        } else {
            Err(log[log.len().saturating_sub(LINES_SHOWN_ON_FAILURE)..].join("\n"))
        })
    }

    pub fn run(&mut self, command: &mut Command, cure: &str) -> Result<()> {
        match self.attempt(command)? {
            Ok(()) => Ok(()),
            Err(log) => bail!(
                "\n{log}\n\n{} failed; {cure}. Running the same command again carries on from here.",
                self.name
            ),
        }
    }

    fn report(&mut self, latest: &str) {
        if self.is_silent() {
            // The user's wait for this stage begins when the other ends.
            self.began = Instant::now();
            return;
        }
        if self.last_report.is_none() && (self.packages > 0 || self.began.elapsed().as_secs() >= 3) {
            eprintln!("{}: usually {}.", self.name, self.usual_time);
            self.last_report = Some(Instant::now());
        }
        let Some(last_report) = self.last_report else { return };
        let mut line = format!("{} s", self.began.elapsed().as_secs());
        if self.packages > 0 {
            line += &format!(", package {}: {latest}", self.packages);
        }
        let _ =
            cache::update(&self.progress_file, format!("{}: usually {}. {line}", self.name, self.usual_time));
        let redraws = std::io::stderr().is_terminal();
        if last_report.elapsed().as_secs() >= if redraws { 1 } else { 20 } {
            eprint!("    {line:<66}{}", if redraws { '\r' } else { '\n' });
            self.last_report = Some(Instant::now());
        }
    }

    /// Unless it `announces` itself, a stage that had nothing to do says nothing.
    pub fn finish(self, announces: bool) {
        while self.is_silent() {
            std::thread::sleep(TICK);
        }
        if self.last_report.is_some() {
            eprintln!("{:<70}", format!("{}: done in {} s.", self.name, self.began.elapsed().as_secs()));
        } else if announces {
            eprintln!("{}: ready.", self.name);
        }
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        let _ = cache::remove(&self.progress_file);
    }
}
