//! How much memory Linux's control groups leave for the programs that we run.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// The folder and the file of each version of control groups.
const LIMITS: [(&str, &str); 2] =
    [("sys/fs/cgroup", "memory.max"), ("sys/fs/cgroup/memory", "memory.limit_in_bytes")];

/// Two thirds of the limit, if there is one. The rest is for us, and for what a program takes between
/// two samples of the meter.
pub(crate) fn memory_for_programs() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| least_limit(Path::new("/")));
    LIMIT.map(|limit| (limit / 3 * 2).max(1))
}

/// A group's limit holds for all the groups below it.
fn least_limit(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let groups = memberships.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        ["", "memory"].contains(&controllers).then_some(Path::new(group))
    });
    let files = groups
        .flat_map(Path::ancestors)
        .flat_map(|group| LIMITS.map(|(folder, file)| root.join(folder).join(group).join(file)));
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::create_dir_all(root.path().join(name).with_file_name("")).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        least_limit(root.path())
    }

    #[test]
    fn the_least_limit_above_our_group_counts() {
        let own = ("proc/self/cgroup", "0::/pod/job\n");
        let unlimited = ("sys/fs/cgroup/pod/job/memory.max", "max\n");
        assert_eq!(limit_with(&[own, unlimited]), None);
        assert_eq!(
            limit_with(&[own, unlimited, ("sys/fs/cgroup/pod/memory.max", "768\n")]),
            Some(768)
        );
        // A container of version 1 sees its own group at the top, under the host's name for it.
        let own = ("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
        assert_eq!(
            limit_with(&[own, ("sys/fs/cgroup/memory/memory.limit_in_bytes", "768\n")]),
            Some(768)
        );
    }
}
