//! Running notebooks without a browser.

mod outputs;

use crate::cache::Cache;
use crate::evaluator::{Evaluator, Listener};
use crate::file::write_whole;
use crate::messages::{Output, Request};
use crate::notebook::{self, Notebook};
use crate::prepare::Prepared;
use crate::{jupyter, process};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Options {
    /// Notebooks, or folders of them [default: notebooks]
    #[arg(value_name = "NOTEBOOK")]
    notebooks: Vec<PathBuf>,
    /// Store the outputs in each notebook that runs to its end
    #[arg(long)]
    save: bool,
    /// Fail if a notebook's stored outputs are not the ones it now gives
    #[arg(long, conflicts_with = "save")]
    check: bool,
    /// Write each notebook as a web page into this folder
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Give up on a cell after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
}

struct Job {
    path: PathBuf,
    /// The file as it was read.
    bytes: Vec<u8>,
    notebook: Notebook,
}

pub fn run(options: &Options) -> Result<()> {
    let jobs = read_all(options)?;
    let prepared = Prepared::with_jupyter()?;
    prepared.build(&jobs[0].path)?;
    let mut failures = 0;
    for job in &jobs {
        let began = Instant::now();
        eprintln!("Running {}…", job.path.display());
        match job.run(&prepared.cache, options) {
            Ok(()) => println!("ok      {} ({} s)", job.path.display(), began.elapsed().as_secs()),
            Err(error) => {
                process::check_interrupt()?;
                println!("FAILED  {}", job.path.display());
                eprintln!("{error:#}\n");
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} notebooks failed.", jobs.len());
    Ok(())
}

/// Finds every mistake in the request that can be found before a long set-up.
fn read_all(options: &Options) -> Result<Vec<Job>> {
    let given = if options.notebooks.is_empty() {
        vec![notebook::usual_folder()?]
    } else {
        options.notebooks.clone()
    };
    let mut jobs = Vec::new();
    for place in given {
        let paths = if place.is_dir() { notebook::all_in(&place) } else { vec![place.clone()] };
        ensure!(
            !paths.is_empty(),
            "There are no notebooks in {}; name an .ipynb file, or run `backsolve new DIR`.",
            place.display()
        );
        for path in paths {
            let bytes = std::fs::read(&path)
                .map_err(|cause| anyhow!("Cannot read {} ({cause}); check the name.", path.display()))?;
            jobs.push(Job { notebook: Notebook::parse(&path, &bytes)?, path, bytes });
        }
    }
    if let Some(folder) = &options.html {
        let mut pages = HashSet::new();
        if let Some(twin) = jobs.iter().find(|job| !pages.insert(job.page(folder))) {
            bail!(
                "Two notebooks would both be written to {}; run them with different --html folders.",
                twin.page(folder).display()
            );
        }
        std::fs::create_dir_all(folder).map_err(|cause| {
            anyhow!("Cannot make the folder {} ({cause}); choose another for --html.", folder.display())
        })?;
    }
    Ok(jobs)
}

impl Job {
    fn page(&self, folder: &Path) -> PathBuf {
        folder.join(self.path.with_extension("html").file_name().unwrap_or_default())
    }

    fn run(&self, cache: &Cache, options: &Options) -> Result<()> {
        let path = std::path::absolute(&self.path)?;
        let folder = path.parent().unwrap_or(&path);
        let mut evaluator = Evaluator::start(cache, folder)?;
        evaluator.tell(&Request::Enter(folder.to_owned()));
        evaluator.catch_up(&mut Collector::default())?;
        let mut notebook = self.notebook.clone();
        notebook.mark_as_rust();
        let mut stale = None;
        let to_run = notebook.code_cells().filter(|(_, cell)| !notebook::has_tag(cell, "skip-execution"));
        for (count, (number, cell)) in (1..).zip(to_run) {
            let source = notebook::text(&cell["source"]).unwrap_or_default();
            let quoted = || {
                format!(
                    "Cell {number} of {}:\n\n    {}\n\n",
                    self.path.display(),
                    source.trim_end().replace('\n', "\n    ")
                )
            };
            let fresh = run_cell(&mut evaluator, cell, count, options.timeout)
                .map_err(|error| anyhow!("{}{error:#}", quoted()))?;
            if stale.is_none() && !outputs::same(&cell["outputs"], &fresh) {
                stale = Some(quoted());
            }
            (cell["outputs"], cell["execution_count"]) = (fresh, count.into());
        }
        drop(evaluator);
        if let Some(cell) = stale.filter(|_| options.check) {
            bail!("{cell}Its stored output is not what it now gives; run again with --save.");
        }
        let bytes = notebook.to_bytes()?;
        if options.save {
            ensure!(
                crate::cache::holds(&path, &self.bytes),
                "{} was changed while it ran, so it was left as it is; run it again.",
                self.path.display()
            );
            write_whole(&path, &bytes).with_context(|| format!("Cannot save {}", self.path.display()))?;
            jupyter::trust(cache, &[path])?;
        }
        options.html.as_ref().map_or(Ok(()), |folder| write_page(cache, &bytes, &self.page(folder)))
    }
}

/// Gathers a cell's outputs until its time is up.
#[derive(Default)]
struct Collector {
    outputs: Vec<Output>,
    limit: Option<(Instant, u64)>,
}

impl Listener for Collector {
    fn output(&mut self, output: Output) {
        self.outputs.push(output);
    }

    fn tick(&mut self) -> Result<()> {
        match self.limit {
            Some((began, seconds)) if began.elapsed() > Duration::from_secs(seconds) => bail!(
                "It hit the timeout, still running after {seconds} seconds; look for an endless loop, or allow more with --timeout."
            ),
            _ => Ok(()),
        }
    }
}

/// The cell's outputs as a notebook stores them, or its message if it failed and may not.
fn run_cell(evaluator: &mut Evaluator, cell: &Value, count: usize, timeout: u64) -> Result<Value> {
    let source = notebook::text(&cell["source"]).unwrap_or_default();
    let mut collector = Collector { outputs: Vec::new(), limit: Some((Instant::now(), timeout)) };
    match evaluator.ask(&Request::Execute(source), &mut collector)?.err() {
        Some(failure) if !notebook::has_tag(cell, "raises-exception") => {
            bail!("{}{}", outputs::printed(&collector.outputs), failure.lines.join("\n"))
        }
        failure => Ok(outputs::stored(collector.outputs, failure, count)),
    }
}

/// nbconvert's page, less the scripts that it would fetch. No output of ours needs them.
const OFFLINE_TEMPLATE: &str = "{% extends 'lab/index.html.j2' %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block jupyter_widgets %}{% endblock %}";

fn write_page(cache: &Cache, notebook: &[u8], page: &Path) -> Result<()> {
    let scratch = cache.scratch(|_| true)?;
    let copy = scratch.path().join(page.with_extension("ipynb").file_name().unwrap_or_default());
    std::fs::write(&copy, notebook)?;
    let template = scratch.path().join("offline.html.j2");
    std::fs::write(&template, OFFLINE_TEMPLATE)?;
    let output = jupyter::python(cache)
        .args(["-m", "nbconvert", "--to", "html", "--stdout", "--template-file"])
        .arg(&template)
        .arg(&copy)
        .output()?;
    ensure!(
        output.status.success(),
        "The page could not be made:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    write_whole(page, &output.stdout).with_context(|| format!("Cannot write {}", page.display()))
}
