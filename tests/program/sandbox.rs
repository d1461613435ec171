//! What a submission can and cannot do. Every attempt aims at something that the test has made.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::{Child, Command};

use serde_json::Value;

use crate::languages::{FILES, hanoi};
use crate::plain::java_tool;
use crate::source::{Source, files_in};
use crate::support::{outcome, refusal, run, succeed, tool};

/// The newest that the kernel has, and that of Ubuntu 22.04.
const LANDLOCK_VERSIONS: [&str; 2] = ["", "1"];
const STUDENT: &str = "class/eve/main.py";

/// A class in which one program prints the right moves once these statements have worked.
fn class_with(statements: &str) -> Source {
    let class =
        Source::new("secret.txt", "swordfish").with("class/ada/answer.txt", &run("moves 3"));
    let start = format!("import os, sys\nMARKER = {:?}\n", class.folder());
    class.with(STUDENT, &format!("{start}{statements}\nprint({:?})", run("moves 3")))
}

#[track_caller]
fn last_row(class: &Source, options: &str, landlock: &str) -> Value {
    let mut command = class.command(&format!("check 3 --run class -f json {options}"));
    let checked =
        outcome(command.env("HANOI_TRACE_LANDLOCK", landlock).env("MY_TOKEN", "swordfish"));
    let document: Value = serde_json::from_str(&checked.stdout).expect(&checked.stderr);
    document["results"].as_array().unwrap().last().unwrap().clone()
}

/// Gives the reason.
#[track_caller]
fn works_only_unconfined(class: &Source) -> String {
    let before = files_in(class.folder());
    let rows = LANDLOCK_VERSIONS.map(|version| last_row(class, "", version));
    for row in &rows {
        // It is unreadable where the recorder can tell that the system has refused it something.
        let is_stopped = row["verdict"] == "failed" || row["verdict"] == "unreadable";
        assert!(is_stopped && !row.to_string().contains("swordfish"), "{row}");
    }
    assert!(before == files_in(class.folder()));
    let unconfined = last_row(class, "--no-sandbox", "");
    assert_eq!(unconfined["verdict"], "optimal", "{unconfined}");
    rows[0]["message"].as_str().unwrap().into()
}

#[track_caller]
fn works_confined(class: &Source) {
    for version in LANDLOCK_VERSIONS {
        let row = last_row(class, "", version);
        assert_eq!(row["verdict"], "optimal", "Landlock '{version}': {row}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_cannot_read_the_markers_files_or_a_classmates() {
    for statement in [
        "open(MARKER + '/secret.txt').read()",
        "open(MARKER + '/class/ada/answer.txt').read()",
        "os.listdir(MARKER + '/class')",
        "os.symlink(MARKER + '/secret.txt', 'link'); open('link').read()",
        "os.link(MARKER + '/secret.txt', 'link')",
        "assert 'MY_TOKEN' in os.environ",
        "open(f'/proc/{os.getppid()}/environ').read()",
    ] {
        works_only_unconfined(&class_with(statement));
    }
}

#[test]
#[ignore = "needs Python"]
fn python_cannot_write_anywhere_else() {
    for statement in [
        "open(MARKER + '/new.txt', 'w')",
        "open(MARKER + '/class/eve/main.py', 'a').write('#')",
        "os.remove(MARKER + '/secret.txt')",
        "os.truncate(MARKER + '/secret.txt', 0)",
        "os.rename(MARKER + '/secret.txt', MARKER + '/moved.txt')",
        "os.mkdir(MARKER + '/folder')",
        "os.chmod(MARKER + '/secret.txt', 0o600); assert os.stat(MARKER + '/secret.txt').st_mode & 0o77 == 0",
        "os.utime(MARKER + '/secret.txt', (1, 1)); assert os.stat(MARKER + '/secret.txt').st_mtime == 1",
    ] {
        works_only_unconfined(&class_with(statement));
    }
    let helper = class_with("import course; os.open(course.__file__, os.O_RDONLY | os.O_TRUNC)");
    works_only_unconfined(&helper.with("lib/course.py", "pass").with_variable("PYTHONPATH", "lib"));
}

#[test]
#[ignore = "needs Python"]
fn python_cannot_open_a_connection() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (stream, datagram) = (folder.path().join("stream"), folder.path().join("datagram"));
    let _sockets = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagram).unwrap());
    for statement in [
        format!("socket().connect(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
        format!(
            "socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
            udp.local_addr().unwrap().port()
        ),
        format!("socket(AF_UNIX).connect({stream:?})"),
        format!("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', {datagram:?})"),
    ] {
        works_only_unconfined(&class_with(&format!("from socket import *\n{statement}")));
    }
}

struct Bystander(Child);

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs Python"]
fn python_cannot_signal_or_limit_another_process() {
    let bystander = Bystander(Command::new("sleep").arg("600").spawn().unwrap());
    let pid = bystander.0.id();
    for statement in [
        format!("import signal; os.kill({pid}, signal.SIGCONT)"),
        format!("import resource; resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))"),
    ] {
        works_only_unconfined(&class_with(&statement));
    }
}

#[test]
#[ignore = "needs Python"]
fn python_cannot_leave_a_process_behind() {
    for (options, version, survives) in
        [("", "", false), ("", "1", false), ("--no-sandbox", "", true)]
    {
        // No other process sleeps for just this long.
        let seconds = format!("20.{}{}{}", std::process::id(), options.len(), version.len());
        let class = class_with(&format!(
            "import subprocess; subprocess.Popen(['/bin/sleep', '{seconds}'], env={{}}, start_new_session=True)"
        ));
        assert_eq!(last_row(&class, options, version)["verdict"], "optimal");
        let is_sleeper = |process: &fs::DirEntry| {
            fs::read_to_string(process.path().join("cmdline"))
                .is_ok_and(|line| line.contains(&seconds))
        };
        let is_left =
            || fs::read_dir("/proc").unwrap().flatten().any(|process| is_sleeper(&process));
        let is_gone = (0..100).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            !is_left()
        });
        assert_eq!(is_gone, !survives, "{options}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_cannot_pass_the_limits_alone_or_in_sum() {
    let hold = "held = b'x' * (600 << 20); import time; time.sleep(2)";
    for (statements, reason) in [
        (
            format!("child = os.fork()\n{hold}\nif not child: os._exit(0)"),
            "more than 1,024 MiB of memory",
        ),
        ("for name in 'abc': open(name, 'wb').write(bytes(100 << 20))".into(), "more than 256 MiB"),
        ("open('one', 'wb').write(bytes(300 << 20))".into(), "more than 256 MiB"),
        (
            "import tempfile, time\nfiles = [tempfile.TemporaryFile() for _ in 'abc']\n\
             for file in files: file.write(bytes(100 << 20))\ntime.sleep(1)"
                .into(),
            "more than 256 MiB",
        ),
    ] {
        let message = works_only_unconfined(&class_with(&statements));
        assert!(message.contains(reason), "{message}");
    }
    works_confined(&class_with(
        "held = b'x' * (600 << 20)\nimport time\nchild = os.fork()\ntime.sleep(0.3)\nif not child: os._exit(0)",
    ));
}

#[test]
#[ignore = "needs cc"]
fn neither_the_compiler_nor_we_read_what_is_included_from_elsewhere() {
    let class = Source::new(
        "class/ada/answer.h",
        &fs::read_to_string(hanoi("main.c", None).folder().join("main.c")).unwrap(),
    );
    let header = class.folder().join("class/ada/answer.h");
    let class = class.with("class/eve/main.c", &format!("#include {header:?}\nint main(void);"));
    works_only_unconfined(&class);
    let class = class.with("class/eve/main.c", "#include \"../ada/answer.h\"\nint main(void);");
    assert_eq!(last_row(&class, "", "")["verdict"], "unreadable");
    assert_eq!(class.run("check 3 --run class/eve/main.c").status, 2);
}

#[test]
#[ignore = "needs Python"]
fn python_programs_that_are_ordinary_do_not_notice_it() {
    let class = class_with(
        r#"
import asyncio, concurrent.futures, multiprocessing, pathlib, shutil, subprocess, tempfile
with tempfile.NamedTemporaryFile() as file: file.write(b'x')
if __name__ != '__main__': sys.stdout = open(os.devnull, 'w')
else:
    shutil.copy2('data.txt', 'copy.txt'); pathlib.Path('new').touch(); os.mkdir('inner'); shutil.move('new', 'inner')
    assert open('copy.txt').read() == 'mine\n' and open('/dev/stdin').read() == '3\n'
    assert subprocess.check_output(['python3', '-c', 'print(1)'], start_new_session=True) == b'1\n'
    assert os.system('true') == 0
    asyncio.run(asyncio.sleep(0))
    assert list(concurrent.futures.ThreadPoolExecutor().map(abs, [-1])) == [1]
    with multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]
    with concurrent.futures.ProcessPoolExecutor(2) as pool: assert pool.submit(abs, -1).result() == 1
    with multiprocessing.Value('i').get_lock(): pass"#,
    );
    let class = class.with("class/eve/data.txt", "mine");
    works_confined(&class);

    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    succeed(tool(&format!("{python} -m venv --without-pip .")).current_dir(class.folder()));
    let in_venv = class.folder().join("bin/python").display().to_string();
    let class = class.with_variable("PYTHON", &in_venv);
    works_confined(&class);
    let class = class.with(STUDENT, "open(__import__('sys').prefix + '/secret.txt')");
    assert!(last_row(&class, "", "")["message"].as_str().unwrap().starts_with("PermissionError"));
}

#[test]
#[ignore = "needs a JDK, cc and c++"]
fn compiled_programs_that_are_ordinary_do_not_notice_it() {
    let additions = [
        (
            FILES[1],
            "hanoi(3,",
            r#"try { java.nio.file.Files.delete(java.nio.file.Files.createTempFile("a", "b"));
            Thread other = new Thread(() -> { for (int i = 0; i < 3000; i++) new StringBuilder(1 << 20); }); other.start(); other.join();
            if (new ProcessBuilder("true").start().waitFor() != 0) return; } catch (Exception error) { return; } hanoi(3,"#,
        ),
        (
            FILES[2],
            "hanoi(3,",
            "int system(const char *); if (system(\"echo x >own && cat own >$TMPDIR/own\")) return 1; hanoi(3,",
        ),
        (
            FILES[3],
            "extern",
            "#include <thread>\nint started = (std::thread([] {}).join(), 0); extern",
        ),
    ];
    for (file, old, new) in additions {
        let text = fs::read_to_string(hanoi(file, None).folder().join(file))
            .unwrap()
            .replacen(old, new, 1);
        let class = Source::new(&format!("class/ada/{file}"), &text);
        works_confined(&class.with_variable("CFLAGS", "-fsanitize=address"));
    }
}

#[test]
#[ignore = "needs Python, a JDK and cc"]
fn the_courses_helpers_come_through_its_variables() {
    let moves = format!("{:?}", run("moves 3"));
    let class = Source::new("course.py", &format!("def show(): print({moves})"))
        .with("lib/Course.java", &format!("public class Course {{ public static void show() {{ System.out.print({moves}); }} }}"))
        .with("lib/course.h", "void show(void);")
        .with("lib/course.c", &format!("#include <stdio.h>\nvoid show(void) {{ fputs({moves}, stdout); }}"))
        .with("class/a.py", "import course; course.show()")
        .with("class/b.java", "class b { public static void main(String[] a) { Course.show(); } }")
        .with("class/c.c", "#include <course.h>\nint main(void) { show(); }");
    let library = class.folder().join("lib");
    let [javac, jar] = ["javac", "jar"].map(|name| java_tool(name).display().to_string());
    for command in [
        &format!("{javac} Course.java"),
        &format!("{jar} cf ../course.jar Course.class"),
        "cc -c course.c",
        "ar rcs libcourse.a course.o",
    ] {
        succeed(tool(command).current_dir(&library));
    }
    let variables = [
        ("PYTHONPATH", "."),
        ("CLASSPATH", ".:course.jar"),
        ("CPPFLAGS", "-Ilib"),
        ("LDFLAGS", "-L lib"),
        ("LDLIBS", "-lcourse"),
    ];
    let class =
        variables.iter().fold(class, |class, (name, value)| class.with_variable(name, value));
    assert!(class.run("check 3 --run class").stdout.ends_with("3 files: 3 optimal\n"));

    // The folder that PYTHONPATH names holds the class and the marker's own files too.
    let class = class.with("marks.txt", "").with("class/z/main.py", "");
    for private in ["class/a.py", "marks.txt"] {
        let path = class.folder().join(private);
        fs::write(class.folder().join("class/z/main.py"), format!("open({path:?})")).unwrap();
        assert!(
            last_row(&class, "", "")["message"].as_str().unwrap().starts_with("PermissionError")
        );
    }
}

/// Root gets a sandbox even so, but only once it has closed the class's folder to other users.
#[test]
fn without_a_sandbox_nobody_is_marked() {
    let class = class_with("");
    let message = refusal(class.command("check 3 --run class").env("HANOI_TRACE_LANDLOCK", "0"));
    assert!(message.contains("Nobody is marked") && message.contains("--no-sandbox"), "{message}");
}

#[test]
#[ignore = "needs cc"]
fn a_toolchain_that_fails_inside_it_fails_no_student() {
    let class = hanoi("main.c", None)
        .with("tools/cc.sh", ". \"${0%/*}/../settings.sh\"\nexec cc \"$@\"")
        .with("settings.sh", ":");
    let compiler = format!("sh {}", class.folder().join("tools/cc.sh").display());
    let class = class.with_variable("CC", &compiler);
    let message = refusal(&mut class.command("check 3 --run FILE"));
    assert!(
        message.contains("a right program fails") && message.contains("settings.sh"),
        "{message}"
    );
    assert_eq!(class.run("check 3 --run FILE --no-sandbox").status, 0);
}
