//! The marker's environment variables that a toolchain needs. A submission sees no others.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::program::tools::{absolute_entries, variable};

const SETTINGS: [&str; 16] = [
    "PATH",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "TZ",
    "JAVA_HOME",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "PYTHONHOME",
    "PYTHONIOENCODING",
    "PYTHONUTF8",
    "ASAN_OPTIONS",
    "UBSAN_OPTIONS",
    "CONDA_BUILD_SYSROOT",
    "DEVELOPER_DIR",
    "SDKROOT",
];
/// Each lists folders of headers or libraries.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];

pub(super) fn for_toolchains() -> Vec<(&'static str, OsString)> {
    let settings = SETTINGS.into_iter().filter_map(|name| Some((name, variable(name)?)));
    let paths = SEARCH_PATHS.into_iter().filter_map(|name| {
        Some((name, std::env::join_paths(absolute_entries(&variable(name)?)).ok()?))
    });
    // It would share one student's objects with another.
    settings.chain(paths).chain([("CCACHE_DISABLE", "1".into())]).collect()
}

pub(super) fn searched_folders() -> Vec<PathBuf> {
    SEARCH_PATHS.into_iter().filter_map(variable).flat_map(|list| absolute_entries(&list)).collect()
}
