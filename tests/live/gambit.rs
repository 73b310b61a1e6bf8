//! What `save_efg` writes, opened by Gambit itself.

use crate::support::{CHECKOUT, finish, kernel, read_json};
use crate::trees::Tree;
use backsolve::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The first release of pygambit to come built for Linux.
const PYGAMBIT: &str = "pygambit==17.0.0b2";

/// Makes each contest that is solved save itself first. Only a cycle or the limit on size may prevent that.
const SAVING: &str = r#"
trait Saved { fn saved(&self) -> &Self; }
impl<P> Saved for Contest<P> {
    fn saved(&self) -> &Self {
        let number = std::fs::read_dir(".").unwrap().count();
        if let Err(error) = self.save_efg(format!("{number:03}.efg")) {
            assert!(["finite tree", "1,000,000 nodes"].iter().any(|cause| error.to_string().contains(cause)), "{error}");
        }
        self
    }
}
"#;

const OTHERS: &str = r#"
bargaining.set("rounds", 1).contest().saved();
bargaining.set("rounds", 2).contest().saved();
let names = ["δ\\", "a  b", " a b", "\t"];
Contest::new(0, move |at: u8| if at < 2 { choose(0, names.map(|name| (name, goto(at + 1)))) } else { pay([1, 2]) })
    .named("Odd names").players(["王 \\", "\"Bo\"\n"]).label(|_| " same  label\\".to_owned()).saved();
"#;

fn python_with_gambit() -> &'static Path {
    static PYTHON: std::sync::OnceLock<PathBuf> = std::sync::OnceLock::new();
    PYTHON.get_or_init(install_gambit)
}

fn install_gambit() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pygambit");
    finish(Command::new("python3").args(["-m", "venv"]).arg(&folder), true);
    let python = folder.join("bin/python");
    finish(Command::new(&python).args(["-m", "pip", "install", "--quiet", PYGAMBIT]), true);
    python
}

/// The notebook's code as statements, less the cells that solve a game many times over or a huge one.
fn statements(notebook: &str) -> String {
    let notebook = read_json(&Path::new(CHECKOUT).join("notebooks").join(notebook));
    let cells = notebook["cells"].as_array().unwrap().iter().filter(|cell| cell["cell_type"] == "code");
    let lines = |cell: &serde_json::Value| {
        let lines = cell["source"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        String::from_iter(
            lines.filter(|line| !line.starts_with(":dep") && !line.starts_with("use backsolve")),
        )
    };
    let is_quick = |code: &String| {
        !["sweep(", "decisions", "hundred", "100).contest"].iter().any(|slow| code.contains(slow))
    };
    cells
        .map(lines)
        .filter(is_quick)
        .map(|code| code.replace(".solve()", ".saved().solve()"))
        .map(|code| if code.ends_with([';', '}']) { code + "\n" } else { code + ".to_string();\n" })
        .collect()
}

#[test]
#[ignore = "needs the kernel and pygambit"]
fn gambit_opens_every_finite_contest_of_the_notebooks() {
    let (mut client, folder) = kernel();
    let lessons = statements("08-payoffs.ipynb") + &statements("09-chance.ipynb");
    let answer = client.run(&format!("use backsolve::prelude::*;\n{SAVING}\n{{\n{lessons}{OTHERS}}}\n1"));
    assert_eq!(answer.result(), "1");
    let mut gambit = Command::new(python_with_gambit());
    let titles = finish(gambit.args(["-c", include_str!("gambit.py")]).arg(folder.path()), true);
    for title in ["Entry", "The centipede", "Bargaining", "Entry, with a tie", "The secretary", "Odd names"] {
        assert!(titles.lines().any(|line| line == title), "{title} is missing from {titles}");
    }
}

/// Gambit leaves out of a strategy the choices that its own earlier ones rule out, so it lists fewer profiles. Where no
/// player chooses twice on one line the counts agree, and everywhere the payoffs do.
#[test]
#[ignore = "needs pygambit"]
fn gambit_finds_the_same_pure_equilibria() -> Result<()> {
    fn chooses_twice(tree: &Tree, earlier: &[usize]) -> bool {
        match tree {
            Tree::End(_) => false,
            Tree::Chance(outcomes) => outcomes.iter().any(|(_, tree)| chooses_twice(tree, earlier)),
            Tree::Choice(player, _, branches) => {
                earlier.contains(player)
                    || branches.iter().any(|tree| chooses_twice(tree, &[earlier, &[*player]].concat()))
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let random =
        |seed| Tree::random(&mut fastrand::Rng::with_seed(seed), 3, 2 + seed as u32 % 2, &mut Vec::new());
    let trees = Vec::from_iter((0..200).map(random));
    for (number, tree) in trees.iter().enumerate() {
        Contest::tree(tree.next()).save_efg(folder.path().join(format!("{number:03}.efg")))?;
    }
    let mut gambit = Command::new(python_with_gambit());
    let lines = finish(gambit.args(["-c", include_str!("gambit_nash.py")]).arg(folder.path()), true);
    assert_eq!(lines.lines().count(), trees.len());
    let mut counted = 0;
    for (tree, line) in trees.iter().zip(lines.lines()) {
        let theirs: Vec<[f64; 3]> = serde_json::from_str(line).unwrap();
        let table = Contest::tree(tree.next()).solve()?.equilibria()?;
        let payoff =
            |name, row| table.column(&format!("payoff_{name}")).unwrap().f64().unwrap().get(row).unwrap();
        let ours =
            Vec::from_iter((0..table.height()).map(|row| ["A", "B", "C"].map(|name| payoff(name, row))));
        let distinct =
            |all: &[[f64; 3]]| BTreeSet::from_iter(all.iter().map(|payoffs| format!("{payoffs:.9?}")));
        assert_eq!(distinct(&ours), distinct(&theirs));
        if !chooses_twice(tree, &[]) {
            assert_eq!(ours.len(), theirs.len());
            counted += 1;
        }
    }
    assert!(counted > 40, "{counted}");
    Ok(())
}
