//! The cache of compiled recorders may be in any state, and a run gives the same.

use std::fs;

use crate::languages::{FILES, hanoi};
use crate::source::files_in;
use crate::support::succeed;

#[cfg(unix)]
#[test]
#[ignore = "needs Python, a JDK, cc and c++"]
fn a_cache_that_is_shared_damaged_or_unusable_changes_nothing() {
    for file in FILES {
        let (source, cache) = (hanoi(file, None), tempfile::tempdir().unwrap());
        let run = || succeed(source.command("FILE").env("XDG_CACHE_HOME", cache.path()));
        let (first, rival) = std::thread::scope(|scope| {
            let rival = scope.spawn(run);
            (run(), rival.join().unwrap())
        });
        assert!(first == rival && first.contains("7 calls"), "{first}");

        let entries = files_in(cache.path());
        assert_eq!(entries.len(), 1, "{file}");
        let (name, whole) = entries.into_iter().next().unwrap();
        let (entry, mut flipped) = (cache.path().join(name), whole.clone());
        flipped[whole.len() / 2..].iter_mut().take(200).for_each(|byte| *byte ^= 1);
        for damaged in [&flipped[..], &whole[..whole.len() / 2]] {
            fs::write(&entry, damaged).unwrap();
            assert_eq!(run(), first, "{file}");
            assert!(fs::read(&entry).unwrap() != damaged, "the entry is not mended");
        }

        // Root may write to any folder, but nobody can write inside a file.
        fs::remove_dir_all(entry.parent().unwrap()).unwrap();
        fs::write(entry.parent().unwrap(), "").unwrap();
        assert_eq!(run(), first, "{file}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs cc"]
fn other_flags_get_another_entry() {
    let (source, cache) = (hanoi("main.c", None), tempfile::tempdir().unwrap());
    for flags in ["", "-O1", ""] {
        succeed(source.command("FILE").env("XDG_CACHE_HOME", cache.path()).env("CFLAGS", flags));
    }
    assert_eq!(files_in(cache.path()).len(), 2);
}
