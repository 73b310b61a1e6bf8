//! The life of an installed copy, from the package archive to `clean`. It is one test because each
//! step needs the minutes of building that came before it.

use crate::support::{Background, CHECKOUT, evcxr, finish, read_json, write_notebook};
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Pinned below its latest release, as if that had been published after set-up.
const OUTDATED: [&str; 2] = ["csv-core", "0.1.12"];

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
        let path =
            [self.path("first on path"), evcxr().parent().unwrap().to_owned()].into_iter().chain(inherited);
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
        command.env_remove("LD_LIBRARY_PATH").env_remove("XDG_DATA_HOME").env_remove("JUPYTER_DATA_DIR");
        command
    }

    /// Installs from the archive. The source then moves to where the program cannot know of it.
    fn install(&self) {
        let cargo = |folder: &Path, arguments: &[&str]| {
            finish(
                Command::new("cargo")
                    .args(arguments)
                    .current_dir(folder)
                    .env("CARGO_TARGET_DIR", self.path("target")),
                true,
            )
        };
        cargo(Path::new(CHECKOUT), &["package", "--no-verify", "--allow-dirty"]);
        let name = format!("backsolve-{}", env!("CARGO_PKG_VERSION"));
        finish(
            Command::new("tar")
                .arg("xzf")
                .arg(self.path(&format!("target/package/{name}.crate")))
                .current_dir(self.root.path()),
            true,
        );
        cargo(&self.path(&name), &["update", OUTDATED[0], "--precise", OUTDATED[1]]);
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
        fs::remove_dir_all(self.path("target")).unwrap();
        fs::rename(self.path(&name), self.path("a later checkout")).unwrap();
        fs::create_dir_all(self.home()).unwrap();
    }

    fn kill_set_up_once_it_has_made(&self, file: &str) {
        let path = self.cache().join(file);
        Background::start(&mut self.backsolve(&["setup"])).until(file, |_| path.exists().then_some(()));
    }

    fn survive_kills_and_a_new_toolchain(&self) {
        self.kill_set_up_once_it_has_made("python/bin/pip");

        let rustc = self.path("first on path/rustc");
        fs::create_dir(rustc.parent().unwrap()).unwrap();
        fs::write(
            &rustc,
            "#!/bin/sh\nPATH=\"${PATH#*:}\" rustc \"$@\" | sed 's/^commit-date:.*/commit-date: earlier/'\n",
        )
        .unwrap();
        fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
        self.kill_set_up_once_it_has_made("warm/build/target/debug/deps");
        fs::remove_file(rustc).unwrap();

        let by_old_toolchain = self.cache().join("warm/build/target/old");
        fs::write(&by_old_toolchain, "").unwrap();
        let is_rebuilding = || {
            !by_old_toolchain.exists()
                && fs::read_dir(self.cache().join("warm/build/target/debug/deps"))
                    .is_ok_and(|files| files.count() > 10)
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
                && logs.concat().contains("usually 3 minutes"),
            "{logs:?}"
        );
        assert!(!self.cache().join("evcxr").exists(), "the kernel on PATH should have been reused");
        let in_home = Vec::from_iter(fs::read_dir(self.home()).unwrap().map(|entry| entry.unwrap().path()));
        assert_eq!(in_home, [self.cache()]);
    }

    fn run_with_no_network_and_no_rebuild(&self) {
        finish(&mut self.backsolve(&["new", "leçon 1"]), true);
        let class = self.home().join("leçon 1");
        let set_up_at = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let audit = format!(
            r#"let build = std::path::PathBuf::from(std::env::var("EVCXR_TMPDIR")?);
            assert!(std::fs::read_to_string(build.with_file_name("Cargo.lock"))?.contains("name = \"{}\"\nversion = \"{}\""));
            let deps = std::fs::read_dir(build.join("target"))?.flatten().flat_map(|host| std::fs::read_dir(host.path().join("debug/deps"))).flatten().flatten()
                .map(|file| file.path()).filter(|path| path.extension().is_some_and(|ending| ending == "rlib")).collect::<Vec<std::path::PathBuf>>();
            assert!(deps.len() > 100);
            for path in &deps {{ assert!(path.metadata()?.modified()?.duration_since(std::time::UNIX_EPOCH)?.as_secs() <= {set_up_at}, "{{path:?}} was rebuilt"); }}"#,
            OUTDATED[0], OUTDATED[1]
        );
        write_notebook(&class.join("notebooks/audit é.ipynb"), &[&format!("{{ {audit} }};")]);
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut run =
            self.backsolve(&["run", "--save", "notebooks/my-game.ipynb", "notebooks/audit é.ipynb"]);
        for variable in ["http_proxy", "https_proxy", "HTTPS_PROXY", "CARGO_HTTP_PROXY"] {
            run.env(variable, format!("http://{}", proxy.local_addr().unwrap()));
        }
        assert_eq!(finish(run.current_dir(&class), true).matches(": ready.").count(), 3);
        proxy.set_nonblocking(true).unwrap();
        assert!(proxy.accept().is_err(), "something went to the network");
        let saved = fs::read_to_string(class.join("notebooks/my-game.ipynb")).unwrap();
        assert!(saved.contains("<svg") && !saved.contains(self.root.path().to_str().unwrap()));
    }

    fn follow_changes_to_a_checkout(&self) {
        let (source, notebook) =
            (self.path("a later checkout/src/lib.rs"), self.path("a later checkout/notebooks/edit.ipynb"));
        let original = fs::read_to_string(&source).unwrap();
        for edition in [1, 2] {
            fs::write(
                &source,
                format!("{original}\n/// Added after set-up.\npub const EDITION: u8 = {edition};\n"),
            )
            .unwrap();
            write_notebook(
                &notebook,
                &[&format!(
                    ":dep backsolve = {{ path = \"..\" }}\nassert_eq!(backsolve::EDITION, {edition});"
                )],
            );
            finish(self.backsolve(&["run"]).arg(&notebook), true);
        }
    }

    /// Returns the kernel's folder in the user's Jupyter.
    fn register(&self) -> PathBuf {
        let said = finish(&mut self.backsolve(&["setup", "--register"]), true);
        let folder = PathBuf::from(said.split_once("\" to ").unwrap().1.split_once(".\n").unwrap().0);
        assert!(
            folder.starts_with(self.home())
                && Path::new(read_json(&folder.join("kernel.json"))["argv"][0].as_str().unwrap()).is_file()
        );
        // Jupyter alone, with nothing from the launcher's environment, must be able to start it.
        let mut jupyter = Command::new(self.cache().join("python/bin/python"));
        let launcher = self.backsolve(&[]);
        jupyter
            .envs(
                launcher
                    .get_envs()
                    .filter_map(|(name, value)| Some((name, value?)))
                    .filter(|(name, _)| *name != "BACKSOLVE_CACHE"),
            )
            .env_remove("LD_LIBRARY_PATH")
            .env("JUPYTER_PATH", folder.ancestors().nth(2).unwrap());
        jupyter.args([
            "-m",
            "nbconvert",
            "--to",
            "markdown",
            "--stdout",
            "--execute",
            "--ExecutePreprocessor.kernel_name=backsolve",
            "--ExecutePreprocessor.startup_timeout=600",
        ]);
        assert!(
            finish(jupyter.arg(self.home().join("leçon 1/notebooks/my-game.ipynb")), true)
                .contains("Race to 30")
        );
        folder
    }

    fn clean(&self, registered: &Path) {
        assert!(finish(&mut self.backsolve(&["doctor"]), true).contains("All is well"));
        crate::support::eventually("clean to be allowed", || {
            self.backsolve(&["clean"]).output().unwrap().status.success().then_some(())
        });
        assert!(
            fs::read_dir(self.cache()).unwrap().all(|entry| entry.unwrap().metadata().unwrap().len() == 0)
                && !registered.exists()
        );
    }
}

#[test]
#[ignore = "needs the kernel, and builds everything again"]
fn an_installed_copy_from_archive_to_clean() {
    let machine = Machine { root: tempfile::tempdir().unwrap() };
    machine.install();
    machine.survive_kills_and_a_new_toolchain();
    machine.set_up_twice_at_once();
    machine.run_with_no_network_and_no_rebuild();
    let registered = machine.register();
    machine.follow_changes_to_a_checkout();
    machine.clean(&registered);
}
