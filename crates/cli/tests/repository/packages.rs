//! What each crate must carry to be published.

use std::fs;

use crate::support::root;

#[test]
fn every_crate_has_a_readme_and_the_licence() {
    let licence = fs::read(root().join("LICENSE")).unwrap();
    for folder in fs::read_dir(root().join("crates")).unwrap() {
        let folder = folder.unwrap().path();
        assert!(folder.join("README.md").is_file(), "{}", folder.display());
        assert!(fs::read(folder.join("LICENSE")).unwrap() == licence, "{}", folder.display());
    }
}
