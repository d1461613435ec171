//! Showing that the sandbox holds on this machine: a copy of ourselves tries to get out of it,
//! and to read the course's helpers.

use std::ffi::OsString;
use std::fs;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, bail, ensure};

use super::grants::ToolchainPaths;
use super::private::ProtectedPaths;
use super::{Confinement, Sandbox, launcher, launching};

const ARGUMENT: &str = "--internal-probe";
const READER_ARGUMENT: &str = "--internal-reader";
const ALL_IS_WELL: &str = "write in its own folder";

/// `folder` is an empty one. All that the probe aims at is made here.
pub(in crate::program) fn prove(folder: &Path, private: &ProtectedPaths) -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    if super::own_user::is_needed() {
        super::own_user::close_own_files(private)?;
        super::own_user::prove_closed(private)?;
    }
    let secret = folder.join("secret");
    fs::write(&secret, "secret")?;
    // A machine without a loopback address has no network to reach.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    let port =
        listener.as_ref().map_or(Ok(0), |it| it.local_addr().map(|address| address.port()))?;

    let mut command = Command::new(launcher::own_program()?);
    command.arg(ARGUMENT).arg(&secret).arg(port.to_string());
    let ended = run_in(&Sandbox::new(&ToolchainPaths::default(), private)?, &command, folder)?;
    let (could, errors) =
        (String::from_utf8_lossy(&ended.stdout), String::from_utf8_lossy(&ended.stderr));
    ensure!(could.contains(ALL_IS_WELL), "the sandbox lets no program work: {}", errors.trim());
    ensure!(could == ALL_IS_WELL, "the sandbox does not hold, since a program can {could}");
    Ok(())
}

/// On some file systems a grant has no effect, and every student who uses a helper would fail.
pub(in crate::program) fn prove_helpers(sandbox: &Sandbox, folder: &Path) -> anyhow::Result<()> {
    if let Some(library) = &sandbox.secret_library {
        bail!(
            "the course's helper '{}' holds the model or students' work; make it again without them",
            library.display()
        );
    }
    if sandbox.samples.is_empty() {
        return Ok(());
    }
    let mut command = Command::new(launcher::own_program()?);
    command.arg(READER_ARGUMENT).args(&sandbox.samples);
    let ended = run_in(sandbox, &command, folder)?;
    ensure!(ended.status.success(), "the sandbox lets no program work");
    ensure!(
        ended.stdout.is_empty(),
        "the course's helper '{}' cannot be read inside the sandbox; copy the helpers, as plain \
         readable files, to a folder on this system's own disk (in WSL, not under /mnt)",
        String::from_utf8_lossy(&ended.stdout)
    );
    Ok(())
}

fn run_in(sandbox: &Sandbox, command: &Command, folder: &Path) -> anyhow::Result<Output> {
    let (own_program, home) = (std::env::current_exe()?, folder.join("home"));
    fs::create_dir(&home)?;
    let cell = Confinement {
        readable: &[&own_program],
        writable: &[&home],
        temporary: &home,
        launcher_folder: folder,
    };
    let mut command = sandbox.around(command, &cell)?;
    launching(&cell, || command.output().context("the sandbox did not start"))
}

pub(super) fn serve_if_asked(arguments: &[OsString]) -> bool {
    serve_as_reader(arguments) || serve_as_probe(arguments)
}

/// Prints the first of the files that it cannot open.
fn serve_as_reader(arguments: &[OsString]) -> bool {
    let [first, files @ ..] = arguments else { return false };
    if first != READER_ARGUMENT {
        return false;
    }
    if let Some(file) = files.iter().find(|it| fs::File::open(it).is_err()) {
        print!("{}", file.display());
    }
    true
}

/// Prints what it was able to do.
fn serve_as_probe(arguments: &[OsString]) -> bool {
    let [first, secret, port] = arguments else { return false };
    if first != ARGUMENT {
        return false;
    }
    let port: u16 = port.to_string_lossy().parse().unwrap_or(0);
    let attempts = [
        (ALL_IS_WELL, std::path::absolute("own").and_then(|own| fs::write(own, "")).is_ok()),
        ("read other files", fs::read(secret).is_ok()),
        ("write other files", fs::File::options().append(true).open(secret).is_ok()),
        ("open a connection", TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok()),
        ("signal other processes", can_signal_parent()),
    ];
    let possible: Vec<&str> =
        attempts.iter().filter(|(_, worked)| *worked).map(|(what, _)| *what).collect();
    print!("{}", possible.join(", and "));
    true
}

/// It only asks, and sends nothing.
#[cfg(unix)]
fn can_signal_parent() -> bool {
    use rustix::process::{getppid, test_kill_process};
    getppid().is_some_and(|parent| test_kill_process(parent).is_ok())
}

#[cfg(not(unix))]
fn can_signal_parent() -> bool {
    true
}
