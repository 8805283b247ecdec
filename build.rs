//! Embeds `patterns/` as the built-in library, and on Windows the icon and manifest.
//! It also tells the code whether it is being optimized.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    if cargo_variable("CARGO_CFG_TARGET_OS") == "windows" {
        embed_windows_resources();
    }
    // `include_dir` would not notice a new file.
    println!("cargo::rerun-if-changed=src/net/page");
    announce_optimization();
    embed_patterns()
}

/// Sets `cfg(optimized)`, which the kernel's inlining depends on. `debug_assertions` would not do,
/// since a profile sets the two independently.
fn announce_optimization() {
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if cargo_variable("OPT_LEVEL") != "0" {
        println!("cargo::rustc-cfg=optimized");
    }
}

fn cargo_variable(name: &str) -> OsString {
    env::var_os(name).expect("Cargo sets this variable for build scripts")
}

/// Writes the source of a table with the folder, name and text of each pattern.
fn embed_patterns() -> io::Result<()> {
    println!("cargo::rerun-if-changed=patterns");

    let mut table = String::from("&[\n");
    for folder in visible_entries(Path::new("patterns"))? {
        if !folder.is_dir() {
            continue;
        }
        let group = stem(&folder);
        for file in visible_entries(&folder)? {
            let name = stem(&file);
            let text = fs::read_to_string(&file)?;
            table.push_str(&format!("({group:?}, {name:?}, {text:?}),\n"));
        }
    }
    table.push(']');

    let output_folder = PathBuf::from(cargo_variable("OUT_DIR"));
    fs::write(output_folder.join("patterns.rs"), table)
}

/// The entries of a folder in order of name, without hidden ones.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !stem(&path).starts_with('.') {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn embed_windows_resources() {
    println!("cargo::rerun-if-changed=packaging/windows");
    let compiled = winresource::WindowsResource::new()
        .set("ProductName", "Duolife")
        .set_icon("packaging/windows/duolife.ico")
        .set_manifest_file("packaging/windows/duolife.manifest")
        .compile();

    // A type check from another system has no resource compiler, and needs none.
    if let Err(error) = compiled {
        println!("cargo::warning=built without the Windows icon and manifest: {error}");
    }
}
