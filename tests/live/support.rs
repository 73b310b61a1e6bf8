use crate::client::Client;
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// The launcher, set up.
pub fn backsolve() -> Command {
    static SET_UP: Once = Once::new();
    let command = || Command::new(env!("CARGO_BIN_EXE_backsolve"));
    SET_UP.call_once(|| assert!(command().arg("setup").status().unwrap().success()));
    command()
}

pub fn cache() -> PathBuf {
    std::env::var_os("BACKSOLVE_CACHE")
        .map_or_else(|| dirs::cache_dir().unwrap().join("backsolve"), PathBuf::from)
}

/// A kernel in a folder of its own, beside settings for evcxr that it must not take up.
pub fn kernel() -> (Client, tempfile::TempDir) {
    backsolve();
    let folder = tempfile::tempdir().unwrap();
    let settings = "[evcxr]\ntmpdir = \"elsewhere\"\nprelude = \"not Rust\"\n";
    fs::write(folder.path().join("evcxr.toml"), settings).unwrap();
    (Client::start(&cache(), folder.path(), None), folder)
}

/// The Jupyter in this cache, told to run a notebook and print it.
pub fn nbconvert(cache: &Path) -> Command {
    let mut jupyter = Command::new(cache.join("python/bin/python"));
    jupyter.args(["-m", "nbconvert", "--to", "markdown", "--stdout", "--execute"]);
    jupyter
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from: {text:.3000}");
    }
}

pub fn write_notebook(path: &Path, sources: &[&str]) {
    let cell = |source| json!({ "cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null, "source": source });
    let metadata = json!({ "kernelspec": { "name": "rust", "display_name": "Rust", "language": "rust" }, "kept": "as it was" });
    fs::write(path, json!({ "nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": Vec::from_iter(sources.iter().map(cell)) }).to_string()).unwrap();
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// All that the command printed, once it has ended as expected.
#[track_caller]
pub fn finish(command: &mut Command, should_succeed: bool) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.success(), should_succeed, "{command:?}\n{said}");
    said
}

/// Writes a shell script that may be run.
pub fn write_script(path: &Path, commands: &str) {
    fs::write(path, format!("#!/bin/sh\n{commands}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}
