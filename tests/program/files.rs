//! `-o`, pipes and full disks.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{PROGRAM, program, refusal, run, run_in};

#[test]
fn the_extension_sets_the_format_unless_one_is_given() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options, format) in
        [("a.gv", "", "dot"), ("a.JSON", "", "json"), ("a", "", "text"), ("a.txt", "-f dot", "dot")]
    {
        assert_eq!(run_in(folder.path(), &format!("3 -o {name} {options}")), "");
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            run(&format!("3 -f {format}"))
        );
    }
    assert_eq!(run("3 -o -"), run("3"));
}

#[test]
fn a_refused_command_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.json"), "old").unwrap();
    refusal(program("64 -o old.json").current_dir(&folder));
    assert!(
        refusal(program("3 -o missing/new.txt").current_dir(&folder))
            .contains("folder does not exist")
    );
    assert!(refusal(program("3 -o .").current_dir(&folder)).contains("name a file"));
    assert_eq!(fs::read_to_string(folder.path().join("old.json")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for arguments in ["64", "64 -f jsonl", "moves 64", "moves 64 -f json"] {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split(' '))
            .arg("--no-limit")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(10).count(), 10);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::tool;

    #[test]
    fn a_full_disk_is_an_error() {
        assert!(refusal(&mut program("3 -o /dev/full")).contains("free some space"));
        for arguments in ["3", "3 -f json", "stack 3", "--help", "completions bash", "man"] {
            let message =
                refusal(tool(&format!("sh -c '\"$0\" {arguments} >/dev/full'")).arg(PROGRAM));
            assert!(message.contains("free some space"), "{arguments}: {message}");
        }
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old.txt"), "old").unwrap();
        refusal(
            tool("sh -c 'trap \"\" XFSZ; ulimit -f 8; \"$0\" 12 -o old.txt'")
                .arg(PROGRAM)
                .current_dir(&folder),
        );
        assert_eq!(fs::read_to_string(folder.path().join("old.txt")).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn links_and_permissions_survive() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        symlink("real.txt", path("link.txt")).unwrap();
        run_in(folder.path(), "1 -o link.txt");
        fs::set_permissions(path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
        run_in(folder.path(), "2 -o link.txt");

        assert!(path("link.txt").is_symlink());
        assert_eq!(fs::read_to_string(path("real.txt")).unwrap(), run("2"));
        assert_eq!(fs::metadata(path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(run("2 -o /dev/stdout"), run("2"));

        fs::set_permissions(path("real.txt"), fs::Permissions::from_mode(0o440)).unwrap();
        assert!(refusal(program("3 -o link.txt").current_dir(&folder)).contains("read-only"));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;
    let folder = tempfile::tempdir().unwrap();
    let (big, files) = (folder.path().join("big.txt"), || fs::read_dir(&folder).unwrap().count());
    fs::write(&big, "old").unwrap();
    let mut command = std::process::Command::new(crate::support::PROGRAM);
    let mut writing = command.args(["moves", "40", "--no-limit", "-o"]).arg(&big).spawn().unwrap();
    while files() < 2 && writing.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    crate::support::succeed(
        crate::support::tool("sh -c").arg(format!("kill -TERM {}", writing.id())),
    );
    assert_eq!((writing.wait().unwrap().signal(), files()), (Some(15), 1));
    assert_eq!(fs::read_to_string(big).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn dev_stdout_keeps_its_place_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"(echo a; "$0" moves 1 -o /dev/stdout; echo b) >log; cat log"#;
    let mut shell = crate::support::tool("sh -c");
    let log =
        crate::support::succeed(shell.args([script, crate::support::PROGRAM]).current_dir(&folder));
    assert_eq!(log, "a\nMove disk 1 from rod A to rod C\nb\n");
}
