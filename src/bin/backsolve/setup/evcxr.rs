//! The evcxr kernel itself.

use super::stage::Stage;
use crate::cache::{self, Cache};
use crate::toolchain::{Toolchain, program_folders, program_in};
use anyhow::Result;
use std::fs::{self, File};
use std::path::PathBuf;

const NAME: &str = "evcxr_jupyter";
const VERSION: &str = "0.22.0";

/// The kernel spends its start parsing every dependency with rust-analyzer, in these packages.
/// Leaving the rest unoptimised shortens the build and costs little.
const HOT_PACKAGES: &str = "ra_ap_parser ra_ap_syntax rowan ra_ap_hir_def ra_ap_hir_expand ra_ap_mbe ra_ap_tt \
    ra_ap_syntax-bridge salsa ra_ap_intern ra_ap_span ra-ap-rustc_lexer ra_ap_base_db ra_ap_cfg ra_ap_vfs \
    ra_ap_stdx smol_str rustc-hash libmimalloc-sys mimalloc text-size dashmap parking_lot triomphe boxcar \
    memchr drop_bomb unicode-ident countme evcxr_jupyter";

/// Ours, or the user's own if it is the right version. It has no `--version`, so Cargo's record decides.
pub fn find(cache: &Cache) -> Option<PathBuf> {
    let is_right = |folder: &PathBuf| {
        let record = fs::read_to_string(folder.with_file_name(".crates.toml")).unwrap_or_default();
        record.contains(&format!("\"{NAME} {VERSION} ")) && program_in(folder, NAME).is_file()
    };
    let mut folders = [cache.path("evcxr").join("bin")].into_iter().chain(program_folders());
    folders.find(is_right).map(|folder| program_in(&folder, NAME))
}

pub fn install(cache: &Cache, toolchain: &Toolchain, lock: &File) -> Result<()> {
    let mut stage = Stage::new("[2/3] The Rust kernel", "5 minutes on 2 cores", lock);
    let scratch = cache.path("evcxr-build");
    if find(cache).is_none() {
        let mut cargo = toolchain.cargo();
        cargo.current_dir(&cache.root).args(["install", NAME, "--locked", "--force", "--version", VERSION]);
        cargo.arg("--root").arg(cache.path("evcxr")).arg("--target-dir").arg(&scratch);
        cargo.args(["--config", "profile.release.opt-level=0"]);
        for package in HOT_PACKAGES.split_whitespace() {
            cargo.arg("--config").arg(format!("profile.release.package.{package}.opt-level=2"));
        }
        stage.run(&mut cargo, "check the network and run `backsolve doctor`")?;
    }
    cache::remove(&scratch)?;
    stage.finish();
    Ok(())
}
