//! `backsolve run`.

use crate::processes::{Background, eventually};
use crate::support::{assert_mentions, backsolve, cache, finish, read_json, write_notebook, write_script};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[test]
#[ignore = "needs the kernel"]
fn a_failure_or_a_timeout_shows_its_cell_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("assert_eq!(1 + 1, 3, \"arithmetic is off\");", "arithmetic is off"),
        ("loop { std::thread::park(); }", "timeout"),
    ];
    let paths = Vec::from_iter((0..cases.len()).map(|index| folder.path().join(format!("{index}.ipynb"))));
    paths.iter().zip(cases).for_each(|(path, (source, _))| write_notebook(path, &["// nothing", source]));
    let before = Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap()));
    let said = finish(backsolve().args(["run", "--save", "--timeout", "45"]).arg(folder.path()), false);
    for (report, (source, message)) in said.split("Running ").skip(1).zip(cases) {
        assert_mentions(report, &["Cell 2 of", source, message]);
    }
    assert!(said.contains("2 of 2 notebooks failed") && !said.contains("backsolve_cell"), "{said}");
    assert_eq!(Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap())), before);
}

#[test]
#[ignore = "needs the kernel"]
fn tags_are_honoured_and_the_page_is_rust_and_fetches_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tagged.ipynb");
    let sound = "Game::new(0_u8, |_| None).named(\"Err(or) game\").solve()?";
    write_notebook(&path, &["not Rust", "race(5, [0]).solve()?", "let secret_answer = 1;", sound]);
    let mut notebook = read_json(&path);
    notebook["cells"][0]["metadata"] = json!({ "tags": ["skip-execution"] });
    notebook["cells"][1]["metadata"] = json!({ "tags": ["raises-exception"] });
    notebook["cells"][2]["metadata"] = json!({ "jupyter": { "source_hidden": true } });
    fs::write(&path, notebook.to_string()).unwrap();
    finish(backsolve().args(["run", "--save", "--html"]).arg(folder.path()).arg(&path), true);
    let saved = read_json(&path);
    assert!(saved["cells"][0]["execution_count"].is_null());
    assert_mentions(&saved["cells"][1]["outputs"][0]["evalue"], &["A step of 0"]);
    let page = fs::read_to_string(path.with_extension("html")).unwrap();
    assert_mentions(&page, &["Err(or) game", "hl-rust"]);
    for unwanted in ["secret_answer", "<script", "cdnjs"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
#[ignore = "needs the kernel"]
fn three_kernels_at_once_keep_their_own_structs_and_leave_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |heap: u32| folder.path().join(format!("{heap}.ipynb"));
    let mut runs = [4, 5, 7].map(|heap| {
        let sources = [
            &format!("#[derive(Clone, PartialEq, Eq, Hash, Serialize)]\nstruct Pile {{ left: u32 }}\nstd::fs::write(\"{heap}.here\", std::env::var(\"EVCXR_TMPDIR\")?)?;"),
            &format!("let game = Game::new(Pile {{ left: {heap} }}, |pile| (1..=pile.left.min(2)).map(move |k| Pile {{ left: pile.left - k }}));"),
            "while std::fs::metadata(\"all.here\").is_err() { std::thread::sleep(std::time::Duration::from_millis(100)); }\nlet solution = game.solve()?;",
            "eprintln!(\"a remark is no failure\");\nsolution.table()?.lazy().filter(col(\"outcome\").eq(lit(\"win\"))).select([col(\"left\").max()]).collect()?",
        ];
        write_notebook(&path(heap), &sources);
        (heap, Background::start(backsolve().args(["run", "--save"]).arg(path(heap))))
    });
    for (heap, run) in &mut runs {
        run.until("its first cell", |_| folder.path().join(format!("{heap}.here")).exists().then_some(()));
    }
    fs::write(folder.path().join("all.here"), "").unwrap();
    for (heap, mut run) in runs {
        assert!(run.child.wait().unwrap().success(), "{}", run.log());
        let saved = read_json(&path(heap));
        assert!(
            saved["cells"][3]["outputs"].to_string().contains(&format!("<td>{heap}</td>"))
                && saved["metadata"]["kept"] == "as it was"
        );
        let build = PathBuf::from(fs::read_to_string(folder.path().join(format!("{heap}.here"))).unwrap());
        eventually("the kernel's folder to go", || (!build.exists()).then_some(()));
    }
}

/// Starts a run that reaches an endless cell, and returns its kernel's build folder.
fn stuck(notebook: &Path) -> (Background, PathBuf) {
    write_notebook(
        notebook,
        &[
            "race(5, [1]).solve()?.table()?.lazy().collect()?",
            "std::fs::write(\"here\", std::env::var(\"EVCXR_TMPDIR\")?)?;\nloop { std::thread::park(); }",
        ],
    );
    let mut run = Background::start(backsolve().args(["run", "--save"]).arg(notebook));
    let build = run.until("the endless cell", |_| {
        fs::read_to_string(notebook.with_file_name("here")).ok().filter(|path| !path.is_empty())
    });
    (run, build.into())
}

#[test]
#[ignore = "needs the kernel"]
fn ctrl_c_leaves_no_process_and_the_notebook_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let notebook = folder.path().join("endless.ipynb");
    let (run, _) = stuck(&notebook);
    let before = fs::read(&notebook).unwrap();
    assert!(run.interrupt().contains("Stopped."));
    assert_eq!((fs::read(&notebook).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (before, 2));
}

#[test]
#[ignore = "needs the kernel"]
fn cells_are_small_and_in_the_kernels_folder_which_is_swept_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let (run, build) = stuck(&folder.path().join("endless.ipynb"));
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    let cells = entries(build.join("target"))
        .flat_map(|host| entries(host.path().join("debug")))
        .filter(|file| file.file_name().to_string_lossy().starts_with("libcode_"));
    let cells = Vec::from_iter(cells);
    // evcxr builds a cell of its own before it takes any setting.
    assert!(cells.iter().any(|cell| cell.file_name() == "libcode_1.so"), "it was built elsewhere: {cells:?}");
    let sizes = Vec::from_iter(cells.iter().map(|cell| cell.metadata().unwrap().len()));
    assert!(sizes.len() >= 3 && sizes.iter().all(|&bytes| bytes < 5_000_000), "{sizes:?}");
    drop(run);
    eventually("the sweep", || {
        finish(backsolve().arg("setup"), true);
        (!build.exists()).then_some(())
    });
}

#[test]
#[ignore = "needs the kernel"]
fn settings_that_lie_above_the_cache_are_not_obeyed_and_its_path_may_have_a_space() {
    backsolve();
    let shared = tempfile::tempdir().unwrap();
    let (planted, moved) = (shared.path().join("planted"), shared.path().join("my cache"));
    write_script(&planted, "touch \"$0.ran\"; exit 1");
    fs::create_dir(shared.path().join(".cargo")).unwrap();
    fs::write(shared.path().join(".cargo/config.toml"), format!("build.rustc-wrapper = {planted:?}"))
        .unwrap();
    // A copy, so that nothing has to be built again.
    fs::create_dir_all(moved.join("evaluator")).unwrap();
    for part in ["backsolve-setup.lock", "completed", "evaluator/built", "warm"] {
        finish(Command::new("cp").arg("-Rp").arg(cache().join(part)).arg(moved.join(part)), true);
    }
    std::os::unix::fs::symlink(cache().join("python"), moved.join("python")).unwrap();
    let notebook = shared.path().join("where.ipynb");
    let cell = "use std::os::unix::fs::PermissionsExt;
        let build = std::fs::canonicalize(std::env::var(\"EVCXR_TMPDIR\")?)?;
        assert!(build.to_string_lossy().contains(\"my cache\"));
        assert_eq!(build.parent().unwrap().metadata()?.permissions().mode() & 0o077, 0);";
    write_notebook(&notebook, &[cell]);
    finish(
        backsolve().arg("run").arg(notebook).env("BACKSOLVE_CACHE", moved).env("TMPDIR", shared.path()),
        true,
    );
    assert!(!planted.with_extension("ran").exists());
}
