//! The crate's build script. It does once what would otherwise slow down every run.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/program/c/recorder.c");
    println!("cargo::rerun-if-changed=src/program/c/recorder.h");
    // Moving the tables of fonts and parsers to a random address takes a fifth of a short run.
    if is_dynamic_on_linux() {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("recorder.o"), c_recorder()?)
}

fn is_dynamic_on_linux() -> bool {
    let has = |setting, word| env::var(setting).is_ok_and(|words| words.contains(word));
    has("TARGET", "linux-gnu") && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
}

/// Compiling it takes longer than all else in tracing a short program.
fn c_recorder() -> io::Result<Vec<u8>> {
    #[cfg(feature = "cli")]
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        let mut build = cc::Build::new();
        // With built-ins, a loop may be turned into a call of the program's own strlen.
        build.file("src/program/c/recorder.c").opt_level(2).debug(false).flag("-fno-builtin");
        return fs::read(&build.compile_intermediates()[0]);
    }
    Ok(Vec::new())
}
