//! Puts the header beside the libraries.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=include/sudoku_dlx.h");
    // Cargo tells only this folder, which is `release/build/NAME/out`.
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::copy("include/sudoku_dlx.h", out.join("../../../sudoku_dlx.h")).map(drop)
}
