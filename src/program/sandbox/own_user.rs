//! Confining each run as an unprivileged user of its own, where we are root and Linux has no Landlock.
//!
//! Files are then guarded only by their permissions. All that we make is closed to other users, and a
//! run's files are opened to its user for as long as it runs. The marker must close the rest.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail};
use ignore::WalkBuilder;
use rustix::fs::{Access, Mode, access};
use rustix::process::{Gid, Uid, geteuid, umask};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};

use super::Confinement;
use super::landlock_version;
use super::private::ProtectedPaths;

/// systemd keeps these for users that exist only for a while, so no account has one.
const FIRST_ID: u32 = 61_184;
const ID_COUNT: u32 = 4_336;
const ROOT: u32 = 0;
/// The file from which the launcher learns its user.
const FILE: &str = "user";

pub(super) fn is_needed() -> bool {
    static IS_NEEDED: LazyLock<bool> =
        LazyLock::new(|| geteuid().is_root() && !landlock_version::is_available());
    *IS_NEEDED
}

/// A user, with the group of the same number, whom no other run has.
pub(super) struct OwnUser {
    id: u32,
    /// The folders to close again.
    opened: Vec<PathBuf>,
}

fn ids_in_use() -> MutexGuard<'static, BTreeSet<u32>> {
    static IN_USE: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl OwnUser {
    fn new() -> Self {
        // Two markers on one machine start far apart.
        static NEXT: LazyLock<AtomicU32> =
            LazyLock::new(|| std::process::id().wrapping_mul(1_009).into());
        loop {
            let id = FIRST_ID + NEXT.fetch_add(1, Ordering::Relaxed) % ID_COUNT;
            if ids_in_use().insert(id) {
                return Self { id, opened: Vec::new() };
            }
        }
    }

    pub(super) fn for_run(cell: &Confinement) -> io::Result<Self> {
        let mut user = Self::new();
        fs::write(cell.launcher_folder.join(FILE), user.id.to_string())?;
        let paths = cell.readable.iter().chain(cell.writable).chain([&cell.launcher_folder]);
        user.opened = paths.filter(|it| it.is_dir()).map(PathBuf::from).collect();
        user.let_read(cell.launcher_folder)?;
        cell.readable.iter().flat_map(|it| all_below(it)).try_for_each(|it| user.let_read(&it))?;
        let mut writable = cell.writable.iter().flat_map(|it| all_below(it));
        writable.try_for_each(|it| lchown(it, Some(user.id), Some(user.id)))?;
        Ok(user)
    }

    fn let_read(&self, path: &Path) -> io::Result<()> {
        lchown(path, Some(ROOT), Some(self.id))?;
        share_reading(path, GROUP_BITS)
    }
}

impl Drop for OwnUser {
    fn drop(&mut self) {
        let close = |folder: &PathBuf| {
            lchown(folder, Some(ROOT), Some(ROOT))?;
            fs::set_permissions(folder, Permissions::from_mode(0o700))
        };
        // A user who may still reach a folder is never given to another run.
        if self.opened.iter().try_for_each(close).is_ok() {
            ids_in_use().remove(&self.id);
        }
    }
}

/// These repeat three bits of permissions for the group, or for everyone.
const GROUP_BITS: u32 = 0o010;
const EVERYONES_BITS: u32 = 0o011;

/// Lets others read and run what the owner may.
fn share_reading(path: &Path, others: u32) -> io::Result<()> {
    let owners = fs::metadata(path)?.mode() >> 6 & 0o7;
    fs::set_permissions(path, Permissions::from_mode(owners << 6 | ((owners & 0o5) * others)))
}

/// Links are left out, since a submission may have made one to a file that is not its own.
fn all_below(path: &Path) -> impl Iterator<Item = PathBuf> {
    let is_its_own = |it: &PathBuf| {
        fs::symlink_metadata(it)
            .is_ok_and(|found| found.is_dir() || found.is_file() && found.nlink() == 1)
    };
    walk(path).filter(is_its_own)
}

fn walk(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    WalkBuilder::new(path)
        .standard_filters(false)
        .build()
        .flatten()
        .map(ignore::DirEntry::into_path)
}

/// From now on, all that we make is closed to other users. They may only pass through the scratch folder.
pub(super) fn close_own_files(private: &ProtectedPaths) -> io::Result<()> {
    umask(Mode::from_raw_mode(0o077));
    fs::set_permissions(&private.scratch, Permissions::from_mode(0o711))
}

/// For a recorder, which every submission needs.
pub(super) fn open_to_everyone(folder: &Path) -> io::Result<()> {
    all_below(folder).try_for_each(|it| share_reading(&it, EVERYONES_BITS))
}

/// Makes the launcher the user that was chosen for it, if there is one, and says whether there is.
pub(super) fn become_if_chosen(launcher_folder: &Path) -> anyhow::Result<bool> {
    match fs::read_to_string(launcher_folder.join(FILE)) {
        Ok(id) => become_user(id.parse()?).map(|()| true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// It changes only the calling thread.
fn become_user(id: u32) -> anyhow::Result<()> {
    let (user, group) = (Uid::from_raw(id), Gid::from_raw(id));
    set_thread_groups(&[])
        .and_then(|()| set_thread_res_gid(group, group, group))
        .and_then(|()| set_thread_res_uid(user, user, user))
        .context("Linux offers no Landlock here, and root cannot become another user; give the container CAP_SETUID and CAP_SETGID")
}

/// A thread becomes such a user, and tries each private file and each place for results.
pub(super) fn prove_closed(private: &ProtectedPaths) -> anyhow::Result<()> {
    let marked = private.work.iter().filter(|it| **it != private.scratch);
    let secrets: Vec<(&PathBuf, Vec<PathBuf>)> =
        marked.map(|top| (top, walk(top).collect())).collect();
    let try_all = || {
        become_user(OwnUser::new().id)?;
        let can_read = |path: &PathBuf| access(path, Access::READ_OK).is_ok() && !path.is_symlink();
        let readable =
            secrets.iter().filter(|(_, all)| all.iter().any(can_read)).map(|(top, _)| *top);
        let writable = private.results.iter().filter(|it| access(*it, Access::WRITE_OK).is_ok());
        anyhow::Ok((readable.collect::<Vec<_>>(), writable.collect::<Vec<_>>()))
    };
    let tried = std::thread::scope(|scope| scope.spawn(try_all).join());
    let (readable, writable) = tried.ok().context("the sandbox could not be tried")??;
    let start = "Linux offers no Landlock here, so each submission runs as a user of its own";
    let quoted = |path: &PathBuf| {
        let name = path.to_string_lossy();
        shlex::try_quote(&name).map_or(name.to_string(), Into::into)
    };
    if !readable.is_empty() {
        let paths: Vec<String> = readable.into_iter().map(quoted).collect();
        bail!(
            "{start}, but that user can read the marker's files; close them with: chmod go-rwx {}",
            paths.join(" ")
        );
    } else if let Some(path) = writable.first() {
        bail!(
            "{start}, but that user can write the results, in {}; put them into a folder that only root can write",
            quoted(path)
        );
    }
    Ok(())
}
