//! The crate's build script. Compiling the C recorder takes longer than all else in tracing a short
//! program, so that is done here, once.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/program/c/recorder.c");
    println!("cargo::rerun-if-changed=src/program/c/recorder.h");
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("recorder.o"), recorder()?)
}

fn recorder() -> io::Result<Vec<u8>> {
    #[cfg(feature = "cli")]
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        let mut build = cc::Build::new();
        // With built-ins, a loop may be turned into a call of the program's own strlen.
        build.file("src/program/c/recorder.c").opt_level(2).debug(false).flag("-fno-builtin");
        return fs::read(&build.compile_intermediates()[0]);
    }
    Ok(Vec::new())
}
