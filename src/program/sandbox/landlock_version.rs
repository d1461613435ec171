//! Which version of Landlock is to be used.

use landlock::{ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr};

use super::policy::most_landlock_version;

/// Later versions add nothing that seccomp does not stop already.
const NEWEST: ABI = ABI::V6;

/// The tests hold it at an earlier version, or at none, with `most`.
pub(super) fn wanted(most: Option<i32>) -> ABI {
    most.map_or(NEWEST, ABI::from).min(NEWEST)
}

/// A thread that is about to end finds out, by confining itself.
pub(super) fn is_available() -> bool {
    let confine = || {
        let ruleset = Ruleset::default().handle_access(AccessFs::from_all(ABI::V1)).ok()?;
        Some(ruleset.create().ok()?.restrict_self().ok()?.landlock)
    };
    wanted(most_landlock_version()) >= ABI::V1
        && matches!(std::thread::spawn(confine).join(), Ok(Some(LandlockStatus::Available { .. })))
}
