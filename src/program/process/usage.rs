//! What the processes of one group are using at this moment.

use std::time::Duration;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Usage {
    pub(super) processes: usize,
    /// With that of the children which have ended.
    pub(super) processor_time: Duration,
    /// Whether any thread is running, or waiting for a processor or a disk.
    pub(super) is_busy: bool,
    /// In bytes, as is the next.
    pub(super) memory: u64,
    /// Files that are deleted, but still open.
    pub(super) hidden_files: u64,
}

#[cfg(target_os = "linux")]
pub(super) use from_proc::of_group;

#[cfg(target_os = "linux")]
mod from_proc {
    use std::collections::HashMap;
    use std::fs;
    use std::os::unix::fs::MetadataExt;
    use std::path::{Path, PathBuf};

    use super::*;
    use crate::program::tools::entries;

    /// Places in /proc/PID/stat, counted from the field after the name.
    const STATE: usize = 0;
    const GROUP: usize = 2;
    const TIMES: std::ops::Range<usize> = 11..15;

    /// `most_memory` is the point from which shared pages are worth counting exactly.
    pub(in crate::program::process) fn of_group(group: u32, most_memory: u64) -> Option<Usage> {
        let (mut usage, mut members, mut ticks) = (Usage::default(), Vec::new(), 0);
        let is_process =
            |path: &PathBuf| path.to_string_lossy().ends_with(|it: char| it.is_ascii_digit());
        for process in entries(Path::new("/proc")).filter(is_process) {
            let fields = stat(&process);
            if fields.get(GROUP) == Some(&group.to_string()) {
                ticks +=
                    fields.get(TIMES)?.iter().filter_map(|it| it.parse::<u64>().ok()).sum::<u64>();
                members.push(process);
            }
        }
        usage.processes = members.len();
        usage.processor_time =
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        let mut threads = members.iter().flat_map(|process| entries(&process.join("task")));
        usage.is_busy =
            threads.any(|it| stat(&it).get(STATE).is_some_and(|it| it == "R" || it == "D"));
        usage.memory = members.iter().map(|process| resident(process)).sum();
        if usage.memory > most_memory {
            usage.memory = members.iter().map(|process| own_share(process)).sum();
        }
        usage.hidden_files = deleted_files(&members);
        (usage.processes > 0).then_some(usage)
    }

    /// A name may hold any bytes.
    fn text(file: &Path) -> String {
        String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into()
    }

    fn stat(process: &Path) -> Vec<String> {
        let text = text(&process.join("stat"));
        text.rsplit(')').next().unwrap_or_default().split_whitespace().map(Into::into).collect()
    }

    /// The sum of some lines such as `RssAnon:  1024 kB`, in bytes.
    fn sum_of(file: &Path, keys: &[&str]) -> Option<u64> {
        let text = text(file);
        let pairs = text.lines().filter_map(|line| line.split_once(':'));
        let sizes = pairs
            .filter(|(key, _)| keys.contains(key))
            .filter_map(|(_, size)| size.trim().strip_suffix(" kB")?.parse::<u64>().ok());
        sizes.reduce(|sum, size| sum + size).map(|kibibytes| kibibytes << 10)
    }

    /// A process whose first thread has ended shows its memory only under another.
    fn resident(process: &Path) -> u64 {
        let of_thread =
            |it: PathBuf| sum_of(&it.join("status"), &["RssAnon", "RssShmem", "VmSwap"]);
        entries(&process.join("task")).find_map(of_thread).unwrap_or(0)
    }

    /// After a fork, two processes hold the same pages.
    fn own_share(process: &Path) -> u64 {
        let anonymous = sum_of(&process.join("smaps_rollup"), &["Pss_Anon", "Pss_Shmem"]);
        let swapped = sum_of(&process.join("smaps_rollup"), &["SwapPss"]).unwrap_or(0);
        anonymous.map_or_else(|| resident(process), |anonymous| anonymous + swapped)
    }

    fn deleted_files(processes: &[PathBuf]) -> u64 {
        let open = processes.iter().flat_map(|process| entries(&process.join("fd")));
        let deleted = open
            .filter_map(|it| fs::metadata(it).ok())
            .filter(|it| it.is_file() && it.nlink() == 0);
        let sizes: HashMap<_, _> =
            deleted.map(|file| ((file.dev(), file.ino()), file.len())).collect();
        sizes.values().sum()
    }
}

#[cfg(all(unix, not(target_os = "linux")))]
pub(super) fn of_group(group: u32, _: u64) -> Option<Usage> {
    let mut command = std::process::Command::new("/bin/ps");
    let listed = command.args(["-A", "-o", "pgid=,rss=,state=,time="]).output().ok()?;
    from_ps(&String::from_utf8_lossy(&listed.stdout), group)
}

#[cfg(any(test, all(unix, not(target_os = "linux"))))]
fn from_ps(listing: &str, group: u32) -> Option<Usage> {
    let mut usage = Usage::default();
    for line in listing.lines() {
        if let [own_group, resident, state, time] = line.split_whitespace().collect::<Vec<_>>()[..]
            && own_group == group.to_string()
        {
            let parts = time.split(':').filter_map(|part| part.parse::<f64>().ok());
            usage.processor_time +=
                Duration::from_secs_f64(parts.fold(0.0, |sum, it| sum * 60.0 + it));
            usage.processes += 1;
            usage.is_busy |= state.starts_with(['R', 'U']);
            usage.memory += resident.parse::<u64>().ok()? << 10;
        }
    }
    (usage.processes > 0).then_some(usage)
}

#[cfg(windows)]
pub(super) fn of_group(_: u32, _: u64) -> Option<Usage> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listing_of_ps_is_summed_over_one_group() {
        let listing =
            "    1  900 Ss    0:09.00\n   70 2048 S     1:00.50\n   70 1024 R+    0:01.00\n";
        let processor_time = Duration::from_millis(61_500);
        let expected =
            Usage { processes: 2, processor_time, is_busy: true, memory: 3 << 20, hidden_files: 0 };
        assert_eq!((from_ps(listing, 70), from_ps(listing, 7)), (Some(expected), None));
    }
}
