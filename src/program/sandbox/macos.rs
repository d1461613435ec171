//! macOS: `sandbox-exec` applies a profile, and then becomes the tool.

use std::ffi::OsString;
use std::process::Command;

use super::policy::Policy;

/// All that is not allowed is denied, the network too. The `sysctl` names describe the machine and the
/// system. Others, such as `kern.procargs2`, would give away the environment of the marker's processes.
const BASE: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec file-read-metadata)
(allow sysctl-read
  (sysctl-name-prefix "hw.")
  (sysctl-name-prefix "machdep.cpu.")
  (sysctl-name "kern.argmax" "kern.hostname" "kern.maxfilesperproc" "kern.maxproc" "kern.ngroups"
    "kern.osproductversion" "kern.osrelease" "kern.ostype" "kern.osvariant_status" "kern.osversion"
    "kern.secure_kernel" "kern.usrstack64" "kern.version" "sysctl.proc_cputype"
    "sysctl.proc_translated" "vm.loadavg"))
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/"))
(allow file-read* file-write-data (subpath "/dev/fd"))
(deny syscall-unix (syscall-number SYS_setsid SYS_setpgid))
"#;

/// Paths are parameters, so that no name can become a part of the profile.
pub(super) fn confined(command: Command, policy: &Policy) -> anyhow::Result<Command> {
    let (mut confined, mut profile) = (Command::new("/usr/bin/sandbox-exec"), String::from(BASE));
    let grants = [
        (&policy.readable, "file-read* file-map-executable (subpath"),
        (&policy.writable, "file-read* file-write* file-map-executable (subpath"),
        (&policy.listable, "file-read-data (literal"),
    ];
    let rules = grants.iter().flat_map(|(paths, rule)| paths.iter().map(move |path| (path, rule)));
    for (number, (path, rule)) in rules.enumerate() {
        // The sandbox knows a file only by its real path, and the scratch folder lies behind a link.
        let mut definition = OsString::from(format!("P{number}="));
        definition.push(std::fs::canonicalize(path).unwrap_or(path.clone()));
        confined.arg("-D").arg(definition);
        profile += &format!("(allow {rule} (param \"P{number}\")))\n");
    }
    confined.arg("-p").arg(profile).arg(command.get_program()).args(command.get_args());
    Ok(confined)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sysctl_tells_of_other_processes() {
        let (_, rest) = BASE.split_once("(allow sysctl-read\n").unwrap();
        assert_eq!(BASE.matches("sysctl-read").count(), 1);
        for name in ["kern.procargs2", "kern.proc.all", "kern.proc.pid.1"] {
            let mut allowed = rest.split('"').skip(1).step_by(2);
            assert!(!allowed.any(|it| name.starts_with(it)), "{name}");
        }
    }

    #[test]
    fn no_path_enters_the_profile() {
        let policy = Policy { writable: vec!["/a\"))(allow default".into()], ..Policy::default() };
        let command = confined(Command::new("cc"), &policy).unwrap();
        let words: Vec<_> = command.get_args().map(|word| word.to_str().unwrap()).collect();
        let ["-D", "P0=/a\"))(allow default", "-p", profile, "cc"] = words[..] else {
            panic!("{words:?}")
        };
        assert!(
            profile.ends_with("(subpath (param \"P0\")))\n") && !profile.contains("allow default")
        );
        assert_eq!(profile.matches('(').count(), profile.matches(')').count());
    }
}
