//! What the launcher does before it needs a kernel.
#![cfg(feature = "launcher")]

use std::fs;
use std::path::Path;
use std::process::Command;

/// Whether it succeeded, and all that it printed.
fn backsolve(folder: &Path, arguments: &[&str], environment: &[(&str, &str)]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backsolve"));
    // No Python, so that a check which wrongly passes can never start a long set-up.
    command.env("BACKSOLVE_CACHE", folder.join("cache")).env("BACKSOLVE_PYTHON", "no-such-python");
    let output =
        command.args(arguments).current_dir(folder).envs(environment.iter().copied()).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_fails_with((succeeded, said): (bool, String), parts: &[&str]) {
    assert!(!succeeded && parts.iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn new_writes_portable_notebooks_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let notebooks = folder.path().join("my élèves/notebooks");
    fs::create_dir_all(&notebooks).unwrap();
    fs::write(notebooks.join("01-say-six.ipynb"), "mine").unwrap();
    let (succeeded, said) = backsolve(folder.path(), &["new", "my élèves"], &[]);
    assert!(succeeded && said.contains("Kept your"), "{said}");
    let files: Vec<String> = fs::read_dir(&notebooks)
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    assert_eq!((files.len(), files.iter().filter(|text| *text == "mine").count()), (11, 1));
    assert!(
        files
            .iter()
            .all(|text| !text.contains(":dep backsolve") && !text.contains(env!("CARGO_MANIFEST_DIR")))
    );
}

#[test]
fn a_file_that_is_no_rust_notebook_is_named_before_any_set_up() {
    let folder = tempfile::tempdir().unwrap();
    let python = r#"{"nbformat": 4, "cells": [], "metadata": {"kernelspec": {"language": "python"}}}"#;
    for (contents, cause) in [
        ("let x = 1;", "not JSON"),
        ("[1]", "no cells"),
        (r#"{"nbformat": 4, "cells": [7]}"#, "cell 1"),
        (python, "python notebook"),
    ] {
        fs::write(folder.path().join("x.ipynb"), contents).unwrap();
        assert_fails_with(backsolve(folder.path(), &["run", "--save", "x.ipynb"], &[]), &["x.ipynb", cause]);
        assert_eq!(fs::read_to_string(folder.path().join("x.ipynb")).unwrap(), contents);
    }
    assert_fails_with(backsolve(folder.path(), &["run", "gone.ipynb"], &[]), &["Cannot read gone.ipynb"]);
    assert!(!folder.path().join("cache").exists());
}

#[test]
fn with_no_notebooks_it_says_how_to_get_some() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [&[][..], &["lab"], &["run"]] {
        assert_fails_with(backsolve(folder.path(), arguments, &[]), &["backsolve new"]);
    }
}

#[test]
fn doctor_and_set_up_give_the_same_cures() {
    let folder = tempfile::tempdir().unwrap();
    let empty = folder.path().to_str().unwrap();
    for command in ["doctor", "setup"] {
        let said = backsolve(
            folder.path(),
            &[command],
            &[("PATH", empty), ("CARGO_HOME", empty), ("CC", "no-such-cc")],
        );
        assert_fails_with(said, &["rustup.rs", "rustup component add rust-src", "BACKSOLVE_PYTHON"]);
    }
}

#[cfg(unix)]
#[test]
fn an_old_rust_a_missing_compiler_and_a_python_without_venv_are_each_named() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    for (name, script) in [
        ("rustc", "echo 'release: 1.80.1'"),
        ("python3", "case \"$3\" in *venv*) exit 1;; esac; echo 3.12.1"),
    ] {
        fs::write(folder.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let said = backsolve(
        folder.path(),
        &["doctor"],
        &[("PATH", folder.path().to_str().unwrap()), ("BACKSOLVE_PYTHON", "python3"), ("CC", "")],
    );
    assert_fails_with(
        said,
        &["Rust 1.80.1 is too old", "rustup update", "libstd", "build-essential", "python3-venv"],
    );
}

#[cfg(unix)]
#[test]
fn rust_is_asked_where_no_other_user_can_choose_it_and_an_untested_one_is_named() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let rustc = folder.path().join("rustc");
    fs::write(&rustc, "#!/bin/sh\n[ \"$(pwd)\" = / ] && echo 'release: 1.999.0'\n").unwrap();
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    let said = backsolve(folder.path(), &["doctor"], &[("PATH", folder.path().to_str().unwrap())]);
    assert_fails_with(said, &["Rust 1.999.0, which is newer than any tested", "rustup default"]);
}

#[test]
fn clean_never_empties_a_folder_that_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("cache")).unwrap();
    fs::write(folder.path().join("cache/thesis.txt"), "years of work").unwrap();
    assert_fails_with(backsolve(folder.path(), &["clean"], &[]), &["did not put there"]);
    assert!(folder.path().join("cache/thesis.txt").exists());
}
