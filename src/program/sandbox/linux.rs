//! Linux: Landlock guards the files, and seccomp all that Landlock's version leaves open.

use std::path::Path;
use std::process::Command;

use anyhow::bail;
use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::policy::Policy;
use super::{landlock_version, own_user, system_calls};

/// Confines this process, and so whatever it becomes.
pub(super) fn confined(
    command: Command,
    policy: &Policy,
    launcher_folder: &Path,
) -> anyhow::Result<Command> {
    let has_its_own_user = own_user::become_if_chosen(launcher_folder)?;
    let version = if has_its_own_user { ABI::Unsupported } else { restrict_files(policy)? };
    // The marker may be root.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    system_calls::restrict(version)?;
    Ok(command)
}

/// Gives the version of Landlock that is in force.
fn restrict_files(policy: &Policy) -> anyhow::Result<ABI> {
    let wanted = landlock_version::wanted(policy.most_landlock_version);
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(wanted))?;
    if wanted >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(wanted))?;
    }
    let status = ruleset
        .create()?
        .add_rules(path_beneath_rules(&policy.readable, AccessFs::from_read(wanted)))?
        // A JVM and the sanitizers read about themselves there.
        .add_rules(path_beneath_rules(["/proc/self"], AccessFs::from_read(wanted)))?
        .add_rules(path_beneath_rules(&policy.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&policy.writable, AccessFs::from_all(wanted)))?
        .restrict_self()?;
    match status.landlock {
        LandlockStatus::Available { effective_abi, .. } if wanted >= ABI::V1 => {
            Ok(effective_abi.min(wanted))
        }
        _ => bail!(
            "this kernel offers no Landlock, which needs Linux 5.13 or later, with landlock among its security modules; without it, only root can confine a program"
        ),
    }
}
