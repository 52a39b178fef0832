//! Lists the crates that are compiled into the module, for the site's licence notices.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::toolchain::{TARGET, native_cargo};
use crate::root;

/// The name, version, licence, authors and folder of each crate that is not our own, as JSON.
pub(super) fn shipped(package: &str) -> anyhow::Result<String> {
    // `cargo metadata` has the folders, but only `cargo tree` leaves out unused features' crates.
    let tree = cargo(&format!(
        "tree --package {package} --target {TARGET} --edges normal,no-proc-macro --prefix none"
    ))?;
    let linked: HashSet<(&str, &str)> = tree
        .lines()
        .filter_map(|line| {
            let (name, rest) = line.split_once(" v")?;
            Some((name, rest.split(' ').next()?))
        })
        .collect();
    let metadata = cargo(&format!("metadata --format-version 1 --filter-platform {TARGET}"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo metadata lists no packages")?;
    let crates = packages.iter().filter(|package| !package["source"].is_null());
    let crates = crates.filter_map(|package| {
        let name = package["name"].as_str()?;
        let version = package["version"].as_str()?;
        let folder = Path::new(package["manifest_path"].as_str()?).parent()?;
        linked.contains(&(name, version)).then(|| {
            json!({
                "name": name,
                "version": version,
                "identifier": package["license"],
                "authors": package["authors"],
                "folder": folder,
            })
        })
    });
    Ok(Value::from_iter(crates).to_string())
}

fn cargo(arguments: &str) -> anyhow::Result<String> {
    let output = native_cargo().current_dir(root()).args(arguments.split(' ')).output();
    let output = output.context("cannot run cargo")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cargo {arguments} failed: {errors}");
    Ok(String::from_utf8(output.stdout)?)
}
