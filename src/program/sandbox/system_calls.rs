//! The system calls that a confined process may not make. A filter gives one answer to all that it
//! stops, so there is a filter for each answer.

use std::collections::BTreeMap;

use landlock::ABI;
use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    apply_filter, sock_filter,
};

/// Calls with higher numbers are too new for this file to know, or belong to the x32 interface.
const LAST_KNOWN: u32 = 451;
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;
const F_SETOWN_EX: i32 = 15;
const FS_IOC_FSSETXATTR: i32 = 0x401c_5820;
const SOCKET_KIND: u64 = 0xf;

/// The argument with this index, compared with a value.
type ArgumentTest = (u8, SeccompCmpOp, i32);

/// A call is stopped if all the tests of any one of its cases hold. With no case, it always is.
#[derive(Default)]
struct Filter(BTreeMap<c_long, Vec<Vec<ArgumentTest>>>);

pub(super) fn restrict(landlock: ABI) -> anyhow::Result<()> {
    // Where two filters stop a call, the later one answers.
    ignored().apply(0)?;
    // Without Landlock a program can write in `/tmp`, so what it makes there must stay closed to others.
    if landlock < ABI::V1 {
        Filter::of(&[libc::SYS_umask]).apply(0)?;
    }
    refused(landlock).apply(libc::EPERM)?;
    if landlock < ABI::V6 {
        signals_to_others().apply(libc::ESRCH)?;
    }
    // Libraries do without these. A filter cannot see the arguments of the first two, and the third
    // can take disk space that no file's length shows.
    Filter::of(&[libc::SYS_openat2, libc::SYS_io_uring_setup, libc::SYS_fallocate])
        .apply(libc::ENOSYS)?;
    Ok(apply_filter(&unknown_calls())?)
}

fn refused(landlock: ABI) -> Filter {
    use libc::*;
    // Sockets reach the network and the marker's own services, and the others outlive the process.
    let mut filter = Filter::of(&[
        SYS_socket,
        SYS_connect,
        SYS_bind,
        SYS_shmget,
        SYS_shmat,
        SYS_shmctl,
        SYS_semget,
        SYS_semop,
        SYS_semtimedop,
        SYS_semctl,
        SYS_msgget,
        SYS_msgsnd,
        SYS_msgrcv,
        SYS_msgctl,
        SYS_mq_open,
        SYS_mq_unlink,
        SYS_add_key,
        SYS_request_key,
        SYS_keyctl,
        SYS_bpf,
        SYS_perf_event_open,
        SYS_userfaultfd,
        SYS_unshare,
        SYS_setns,
        SYS_syslog,
        SYS_ioprio_set,
    ]);
    // A datagram can be sent to any socket that has a name.
    for kind in [SOCK_DGRAM, SOCK_RAW] {
        filter.add(SYS_socketpair, [(1, MaskedEq(SOCKET_KIND), kind)]);
    }
    // Process 0 is the caller.
    for call in [
        SYS_prlimit64,
        SYS_sched_setaffinity,
        SYS_sched_setscheduler,
        SYS_sched_setparam,
        SYS_sched_setattr,
    ] {
        filter.add(call, [(0, Ne, 0)]);
    }
    filter.add(SYS_setpriority, [(0, Ne, 0)]);
    filter.add(SYS_setpriority, [(1, Ne, 0)]);
    for request in [FS_IOC_SETFLAGS as i32, self::FS_IOC_FSSETXATTR] {
        filter.add(SYS_ioctl, [(1, Eq, request)]);
    }
    // Python's `touch` makes the file only if setting its dates to the present fails.
    filter.add(SYS_utimensat, [(1, Ne, 0), (2, Eq, 0)]);
    if landlock < ABI::V3 {
        refuse_truncation(&mut filter);
    }
    filter
}

/// Early versions of Landlock let a file be emptied by whoever may read it.
fn refuse_truncation(filter: &mut Filter) {
    use libc::{O_ACCMODE, O_RDONLY, O_TRUNC};
    filter.add(libc::SYS_truncate, []);
    for mode in [O_RDONLY, O_ACCMODE] {
        let truncates =
            |flags: u8| [(flags, MaskedEq((O_ACCMODE | O_TRUNC) as u64), mode | O_TRUNC)];
        filter.add(libc::SYS_openat, truncates(2));
        #[cfg(target_arch = "x86_64")]
        filter.add(libc::SYS_open, truncates(1));
    }
}

/// These do nothing, and report success, since ordinary programs make them in passing. Landlock does
/// not guard a file's mode, owner or dates, and a process that left its group would escape our kill.
fn ignored() -> Filter {
    use libc::*;
    let mut calls = vec![
        SYS_setsid,
        SYS_setpgid,
        SYS_fchmod,
        SYS_fchmodat,
        SYS_fchown,
        SYS_fchownat,
        SYS_utimensat,
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
    ];
    calls.extend(OLDER_CALLS_TO_IGNORE);
    Filter::of(&calls)
}

#[cfg(target_arch = "x86_64")]
const OLDER_CALLS_TO_IGNORE: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CALLS_TO_IGNORE: &[c_long] = &[];

/// A filter cannot tell a child from a stranger, so only this process and its group can be signalled.
fn signals_to_others() -> Filter {
    use libc::*;
    let own = std::process::id() as i32;
    let mut filter = Filter::of(&[SYS_tkill, SYS_pidfd_send_signal]);
    filter.add(SYS_kill, [(0, Ne, 0), (0, Ne, own), (0, Ne, -own)]);
    for call in [SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
        filter.add(call, [(0, Ne, own)]);
    }
    // The owner of a file gets a signal when the file is ready.
    for (call, request) in [
        (SYS_fcntl, F_SETOWN),
        (SYS_fcntl, self::F_SETOWN_EX),
        (SYS_ioctl, self::FIOSETOWN),
        (SYS_ioctl, self::SIOCSPGRP),
    ] {
        filter.add(call, [(1, Eq, request)]);
    }
    filter
}

/// seccompiler can only list calls, so these four instructions are written out.
fn unknown_calls() -> BpfProgram {
    use libc::{BPF_ABS, BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
    let instruction = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0),
        sock_filter { jf: 1, ..instruction(BPF_JMP | BPF_JGT | BPF_K, LAST_KNOWN) },
        instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
        instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW),
    ]
}

impl Filter {
    fn of(calls: &[c_long]) -> Self {
        Self(calls.iter().map(|&call| (call, Vec::new())).collect())
    }

    fn add<const TESTS: usize>(&mut self, call: c_long, case: [ArgumentTest; TESTS]) {
        self.0.entry(call).or_default().extend((TESTS > 0).then(|| case.to_vec()));
    }

    fn apply(self, error_number: i32) -> anyhow::Result<()> {
        let condition = |(index, comparison, value): ArgumentTest| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, (value as u32).into())
        };
        let rule = |case: Vec<ArgumentTest>| {
            SeccompRule::new(case.into_iter().map(condition).collect::<Result<_, _>>()?)
        };
        let mut rules = BTreeMap::new();
        for (call, cases) in self.0 {
            rules.insert(call, cases.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        let (stop, processor) =
            (SeccompAction::Errno(error_number as u32), std::env::consts::ARCH.try_into()?);
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, stop, processor)?;
        Ok(apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}
