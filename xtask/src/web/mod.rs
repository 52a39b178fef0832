//! `cargo xtask web`: compiles the machines to WebAssembly, and bundles the page around them.

mod crates;
mod toolchain;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use clap::Args;
use toolchain::{TARGET, native_cargo, wasm_cargo};

use crate::root;

const PACKAGE: &str = "oddball-wasm";
/// Each is a binary of that package.
const MODULES: [&str; 4] = ["machines", "golfer", "python", "search"];
/// What gzip puts around the deflated data.
const GZIP_FRAME: usize = 18;

#[derive(Args)]
pub(crate) struct Options {
    /// Then serve it on 127.0.0.1, until interrupted
    #[arg(long)]
    serve: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let web = root().join("web");
    let (built, generated) = (compile()?, web.join("generated"));
    if packages_are_stale(&web) {
        execute(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    let bindgen = "run --quiet --package xtask --features bindgen --bin bindgen";
    for name in MODULES {
        let module = built.join(format!("wasm-{name}.wasm"));
        execute(native_cargo().args(bindgen.split(' ')).arg(module).arg(&generated).arg(name))?;
        // In the order of their names, like functions stand together, and gzip saves 3% more.
        let module = format!("generated/{name}_bg.wasm");
        execute(npm().args(["run", "--silent", "order-module", "--", &module, "-o", &module]))?;
    }
    let list = generated.join("crates.json");
    fs::write(&list, crates::shipped(PACKAGE)?)
        .with_context(|| format!("cannot write {}", list.display()))?;
    execute(npm().args(["run", "--silent", "build"]))?;
    let size = gzipped_size(&web.join("dist"))?;
    eprintln!("web/dist is {} kB gzipped, with the parts that load on demand", size.div_ceil(1000));
    if options.serve {
        execute(npm().args(["run", "--silent", "serve"]))?;
    }
    Ok(())
}

/// Builds the modules, and says where they are.
fn compile() -> anyhow::Result<PathBuf> {
    // A second toolchain would otherwise rebuild the first one's build scripts, and the reverse.
    let folder = root().join("target/web");
    execute(
        wasm_cargo()?
            .args(["build", "--package", PACKAGE, "--profile", "wasm", "--target", TARGET])
            .arg("--target-dir")
            .arg(&folder)
            .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128"),
    )?;
    Ok(folder.join(TARGET).join("wasm"))
}

fn packages_are_stale(web: &Path) -> bool {
    let modified = |name| fs::metadata(web.join(name)).and_then(|file| file.modified()).ok();
    modified("node_modules/.package-lock.json") < modified("package-lock.json")
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root().join("web"));
    npm
}

fn execute(command: &mut Command) -> anyhow::Result<()> {
    let name = command.get_program().display().to_string();
    let status =
        command.status().with_context(|| format!("cannot run {name}: is it installed?"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}

/// The bytes that a server sends for a file or a whole folder, at gzip's usual level.
fn gzipped_size(path: &Path) -> anyhow::Result<usize> {
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| gzipped_size(&entry?.path())).sum();
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(miniz_oxide::deflate::compress_to_vec(&bytes, 6).len() + GZIP_FRAME)
}
