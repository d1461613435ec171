//! Choosing what a submission may read: the system, its toolchain and the course's helpers, but
//! nothing private that lies among them.

use std::path::{Path, PathBuf};

use super::Sandbox;
use super::environment::searched_folders;
use super::helpers::HelperFolder;
use super::policy::{Policy, most_landlock_version};
use super::private::{ProtectedPaths, real_paths};
use crate::program::tools::entries;

const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store \
    /System /Library/Developer /Library/Frameworks /Library/Java /Library/Apple /opt/homebrew /opt/local \
    /Applications/Xcode.app /var/db/timezone /var/db/dyld /var/select \
    /dev/zero /dev/random /dev/urandom /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm \
    /proc/cpuinfo /proc/meminfo /proc/stat /proc/cgroups /proc/sys/vm";
/// The starts of the names in /etc that toolchains read. The rest may hold secrets.
const SETTINGS: &str = "ld.so. ld-musl locale localtime timezone passwd nsswitch.conf os-release mime.types java python clang crypto-policies";
/// The parts of a folder such as `/opt/conda` or `venv` that belong to what is installed there.
const INSTALLED: &str =
    "bin conf include lib lib32 lib64 libexec pyvenv.cfg release share/zoneinfo";

/// What a toolchain reads.
#[derive(Default)]
pub(in crate::program) struct ToolchainPaths {
    /// Folders in which a tool is installed.
    pub(in crate::program) prefixes: Vec<PathBuf>,
    /// The recorder, and the files and folders that the course's settings name.
    pub(in crate::program) helpers: Vec<PathBuf>,
}

pub(super) fn sandbox(reach: &ToolchainPaths, private: &ProtectedPaths) -> Sandbox {
    let most_landlock_version = most_landlock_version();
    let mut policy =
        Policy { writable: vec!["/dev/null".into()], most_landlock_version, ..Policy::default() };
    let system = SYSTEM.split(' ').map(PathBuf::from).chain(settings());
    let installed = real_paths(system.chain(reach.prefixes.iter().flat_map(|it| installed_in(it))));
    // A class may lie in `/usr/src/app`.
    for path in &installed {
        policy.grant_except(path.clone(), &private.all);
    }
    let (mut samples, mut secret_library) = (Vec::new(), None);
    for path in real_paths(reach.helpers.iter().cloned().chain(searched_folders())) {
        let is_a_tools = installed.iter().chain([&private.scratch]).any(|it| path.starts_with(it));
        if is_a_tools && !private.is_any_below(&path) {
            policy.readable.push(path);
        } else if !private.work.contains(&path) {
            let folder = HelperFolder::at(path, private);
            samples.extend(folder.samples());
            secret_library = secret_library.or(folder.secret_library());
            folder.grant(&mut policy);
        }
    }
    // The launcher is told in JSON.
    policy.readable.retain(|path| path.to_str().is_some());
    Sandbox { shared: policy, samples, secret_library }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn settings() -> impl Iterator<Item = PathBuf> {
    entries(Path::new("/etc"))
        .filter(|path| SETTINGS.split(' ').any(|it| name_of(path).starts_with(it)))
}

/// A compiler keeps some of its files in a folder that is named after its target.
fn installed_in(prefix: &Path) -> Vec<PathBuf> {
    let for_targets = entries(prefix).filter(|path| name_of(path).contains("-linux-"));
    INSTALLED.split(' ').map(|part| prefix.join(part)).chain(for_targets).collect()
}
