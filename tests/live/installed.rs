//! An installed copy: its first use, and its whole life up to `clean`. That is one test because each
//! step needs the minutes of building that came before it. It all runs under the build layout that
//! Cargo uses from Rust 1.100 on, as the other tests run under the toolchain's own.

use crate::processes::{Background, eventually};
use crate::support::{
    CHECKOUT, assert_mentions, backsolve, cache, finish, nbconvert, read_json, write_notebook, write_script,
};
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Machine {
    root: tempfile::TempDir,
}

impl Machine {
    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn home(&self) -> PathBuf {
        self.path("Zoë Müller")
    }

    fn cache(&self) -> PathBuf {
        self.home().join("caché folder")
    }

    fn backsolve(&self, arguments: &[&str]) -> Command {
        let real = |variable, usual| {
            std::env::var_os(variable).map_or_else(|| dirs::home_dir().unwrap().join(usual), PathBuf::from)
        };
        let inherited = Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
        let path = [self.path("first on path")].into_iter().chain(inherited);
        let mut command = Command::new(self.path("installed/bin/backsolve"));
        command
            .args(arguments)
            .current_dir(self.home())
            .env("HOME", self.home())
            .env("BACKSOLVE_CACHE", self.cache())
            .env("PATH", std::env::join_paths(path).unwrap());
        command
            .env("CARGO_HOME", real("CARGO_HOME", ".cargo"))
            .env("RUSTUP_HOME", real("RUSTUP_HOME", ".rustup"));
        command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
        command.env("CARGO_BUILD_TARGET", "wasm32-unknown-unknown");
        command.env_remove("LD_LIBRARY_PATH").env_remove("XDG_DATA_HOME").env_remove("JUPYTER_DATA_DIR");
        command
    }

    /// Installs from the archive, and perhaps from git. The source then moves to where the program cannot know of it.
    fn install(&self, from_git_too: bool) {
        let cargo = |folder: &Path, arguments: &[&str]| {
            finish(
                Command::new("cargo")
                    .args(arguments)
                    .current_dir(folder)
                    .env("CARGO_TARGET_DIR", self.path("target")),
                true,
            )
        };
        // A copy of the tests' own build spares compiling the dependencies once more.
        let built = Path::new(env!("CARGO_BIN_EXE_backsolve")).parent().unwrap();
        fs::create_dir(self.path("target")).unwrap();
        finish(Command::new("cp").arg("-Rp").arg(built).arg(self.path("target")), true);
        cargo(Path::new(CHECKOUT), &["package", "--allow-dirty", "--no-verify"]);
        let name = format!("backsolve-{}", env!("CARGO_PKG_VERSION"));
        finish(
            Command::new("tar")
                .arg("xzf")
                .arg(self.path(&format!("target/package/{name}.crate")))
                .current_dir(self.root.path()),
            true,
        );
        cargo(
            &self.path(&name),
            &[
                "install",
                "--debug",
                "--locked",
                "--path",
                ".",
                "--root",
                self.path("installed").to_str().unwrap(),
            ],
        );
        if from_git_too {
            self.install_from_git(&cargo);
        }
        fs::remove_dir_all(self.path("target")).unwrap();
        fs::rename(self.path(&name), self.path("a later checkout")).unwrap();
        fs::create_dir_all(self.home()).unwrap();
    }

    /// From a repository of the checkout's files as they now are.
    fn install_from_git(&self, cargo: &dyn Fn(&Path, &[&str]) -> String) {
        let repository = self.path("repository");
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=test", "-c", "user.email=", "--git-dir"]).arg(repository.join(".git"));
            finish(git.args(["--work-tree", CHECKOUT]).args(arguments).current_dir(CHECKOUT), true)
        };
        finish(Command::new("git").arg("init").arg(&repository), true);
        git(&["add", "--all"]);
        git(&["commit", "--message", "The checkout"]);
        let address = format!("file://{}", repository.display());
        let root = self.path("from git");
        cargo(
            self.root.path(),
            &[
                "install",
                "--debug",
                "--locked",
                "--git",
                &address,
                "backsolve",
                "--root",
                root.to_str().unwrap(),
            ],
        );
    }

    /// Leaves the cache as an earlier version might have, with a copy of the evaluator to save building it again.
    fn age_the_cache(&self) {
        backsolve();
        fs::create_dir_all(self.cache().join("evaluator")).unwrap();
        fs::create_dir_all(self.cache().join("library/src")).unwrap();
        for file in ["backsolve-setup.lock", "completed", "library/src/outdated.rs"] {
            fs::write(self.cache().join(file), "").unwrap();
        }
        let built = cache().join("evaluator/built");
        finish(Command::new("cp").arg("-R").arg(built).arg(self.cache().join("evaluator")), true);
    }

    fn kill_set_up_once_it_has_made(&self, file: &str) {
        let path = self.cache().join(file);
        Background::start(&mut self.backsolve(&["setup"])).until(file, |_| path.exists().then_some(()));
    }

    fn survive_kills_and_a_new_toolchain(&self) {
        self.kill_set_up_once_it_has_made("python/bin/pip");

        let rustc = self.path("first on path/rustc");
        fs::create_dir(rustc.parent().unwrap()).unwrap();
        write_script(
            &rustc,
            "PATH=\"${PATH#*:}\" rustc \"$@\" | sed 's/^commit-date:.*/commit-date: earlier/'",
        );
        self.kill_set_up_once_it_has_made("warm/build/target/debug/build");
        fs::remove_file(rustc).unwrap();

        let by_old_toolchain = self.cache().join("warm/build/target/old");
        fs::write(&by_old_toolchain, "").unwrap();
        let is_rebuilding = || {
            !by_old_toolchain.exists()
                && fs::read_dir(self.cache().join("warm/build/target/debug/build"))
                    .is_ok_and(|files| files.count() > 5)
        };
        Background::start(&mut self.backsolve(&["setup"]))
            .until("a fresh build", |_| is_rebuilding().then_some(()));
    }

    fn set_up_twice_at_once(&self) {
        let logs = [0, 1].map(|_| Background::start(&mut self.backsolve(&["setup"]))).map(|mut setup| {
            assert!(setup.child.wait().unwrap().success(), "{}", setup.log());
            setup.log()
        });
        assert!(
            logs.concat().contains("Waiting for another set-up")
                && logs.concat().contains("usually up to 4 minutes"),
            "{logs:?}"
        );
        let in_home = Vec::from_iter(fs::read_dir(self.home()).unwrap().map(|entry| entry.unwrap().path()));
        assert_eq!(in_home, [self.cache()]);
    }

    fn run_with_no_network_and_no_rebuild(&self) {
        finish(&mut self.backsolve(&["new", "leçon 1"]), true);
        let class = self.home().join("leçon 1");
        let set_up_at = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let audit = format!(
            r#"let build = std::path::PathBuf::from(std::env::var("EVCXR_TMPDIR")?);
            let pinned = std::fs::read_to_string(std::path::Path::new(&std::env::var("BACKSOLVE_CACHE")?).join("library/Cargo.lock"))?;
            let used = std::fs::read_to_string(build.with_file_name("Cargo.lock"))?;
            assert!(used.lines().filter(|line| line.starts_with("checksum")).all(|line| pinned.contains(line)));
            let mut deps = vec![build.join("target")];
            let mut index = 0;
            while let Some(folder) = deps.get(index) {{
                deps.extend(std::fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).collect::<Vec<_>>());
                index += 1;
            }}
            deps.retain(|path| path.extension().is_some_and(|ending| ending == "rlib"));
            assert!(deps.len() > 100);
            for path in &deps {{ assert!(path.metadata()?.modified()?.duration_since(std::time::UNIX_EPOCH)?.as_secs() <= {set_up_at}, "{{path:?}} was rebuilt"); }}"#
        );
        write_notebook(&class.join("notebooks/audit é.ipynb"), &[&format!("{{ {audit} }};")]);
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut run =
            self.backsolve(&["run", "--save", "notebooks/my-game.ipynb", "notebooks/audit é.ipynb"]);
        for variable in ["http_proxy", "https_proxy", "HTTPS_PROXY", "CARGO_HTTP_PROXY"] {
            run.env(variable, format!("http://{}", proxy.local_addr().unwrap()));
        }
        assert_mentions(finish(run.current_dir(&class), true), &["[1/3] JupyterLab", "audit é.ipynb"]);
        proxy.set_nonblocking(true).unwrap();
        assert!(proxy.accept().is_err(), "something went to the network");
        let saved = fs::read_to_string(class.join("notebooks/my-game.ipynb")).unwrap();
        assert!(saved.contains("image/png") && !saved.contains(self.root.path().to_str().unwrap()));
    }

    /// The kernel must answer while it rebuilds.
    fn follow_a_change_to_a_checkout(&self) {
        let source = self.path("a later checkout/src/lib.rs");
        let notebook = self.path("a later checkout/notebooks/edit.ipynb");
        let original = fs::read_to_string(&source).unwrap();
        fs::write(&source, original + "\n/// Added after set-up.\npub const EDITION: u8 = 2;\n").unwrap();
        write_notebook(
            &notebook,
            &[":dep backsolve = { path = \"..\" }", "assert_eq!(backsolve::EDITION, 2);"],
        );
        let mut nbconvert = self.nbconvert();
        nbconvert.args(["--ExecutePreprocessor.startup_timeout=20", "--log-level=DEBUG"]);
        let said = finish(nbconvert.arg(&notebook), true);
        assert_mentions(said, &["update_display_data", "'text/plain': '[3/3] The library"]);
    }

    /// Jupyter alone, with the user's kernels and nothing from the launcher's environment.
    fn nbconvert(&self) -> Command {
        let mut jupyter = nbconvert(&self.cache());
        let launcher = self.backsolve(&[]);
        let settings = launcher.get_envs().filter_map(|(name, value)| Some((name, value?)));
        jupyter.envs(settings.filter(|(name, _)| *name != "BACKSOLVE_CACHE"));
        jupyter.env_remove("LD_LIBRARY_PATH").env_remove("XDG_DATA_HOME").env_remove("JUPYTER_DATA_DIR");
        jupyter
    }

    fn run_the_copy_from_git(&self) {
        fs::rename(self.path("from git/bin/backsolve"), self.path("installed/bin/backsolve")).unwrap();
        finish(&mut self.backsolve(&["run", "leçon 1/notebooks/my-game.ipynb"]), true);
    }

    fn make_the_playground(&self) {
        finish(&mut self.backsolve(&["playground", "--save", "leçon.html"]), true);
        assert_mentions(fs::read_to_string(self.home().join("leçon.html")).unwrap(), &["The race to 50"]);
    }

    /// Returns the kernel's folder in the user's Jupyter.
    fn register(&self) -> PathBuf {
        let said = finish(&mut self.backsolve(&["setup", "--register"]), true);
        let folder = PathBuf::from(said.split_once("\" to ").unwrap().1.split_once(".\n").unwrap().0);
        assert!(
            folder.starts_with(self.home())
                && Path::new(read_json(&folder.join("kernel.json"))["argv"][0].as_str().unwrap()).is_file()
        );
        let sound = self.home().join("leçon 1/notebooks/my-game.ipynb");
        assert_mentions(finish(self.nbconvert().arg(&sound), true), &["Race to 30"]);
        folder
    }

    fn clean(&self, registered: &Path) {
        assert!(finish(&mut self.backsolve(&["doctor"]), true).contains("All is well"));
        eventually("clean to be allowed", || {
            self.backsolve(&["clean"]).output().unwrap().status.success().then_some(())
        });
        assert!(
            fs::read_dir(self.cache()).unwrap().all(|entry| entry.unwrap().metadata().unwrap().len() == 0)
                && !registered.exists()
                && !registered.with_file_name("rust").exists()
        );
    }
}

#[test]
#[ignore = "needs the kernel, and builds the library again"]
fn the_package_runs_the_riddlers_notebook_and_makes_the_playground() {
    let machine = Machine { root: tempfile::tempdir().unwrap() };
    machine.install(false);
    machine.age_the_cache();
    finish(&mut machine.backsolve(&["new", "class"]), true);
    let ran = finish(&mut machine.backsolve(&["run", "--check", "class/notebooks/03-attrition.ipynb"]), true);
    assert_mentions(ran, &["ok ", "03-attrition.ipynb"]);
    assert!(!machine.cache().join("warm/build/target/debug/deps").exists(), "that is the old layout");
    machine.make_the_playground();
}

#[test]
#[ignore = "needs the kernel, and builds everything again"]
fn an_installed_copy_from_archive_to_clean() {
    let machine = Machine { root: tempfile::tempdir().unwrap() };
    machine.install(true);
    machine.age_the_cache();
    machine.survive_kills_and_a_new_toolchain();
    machine.set_up_twice_at_once();
    machine.run_with_no_network_and_no_rebuild();
    machine.make_the_playground();
    let registered = machine.register();
    machine.follow_a_change_to_a_checkout();
    machine.run_the_copy_from_git();
    machine.clean(&registered);
}
