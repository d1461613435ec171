//! What is made of a compiler's messages. A script stands in for the compiler, so no tool is needed.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::source::Source;
use crate::support::refusal;

/// The script compiles the recorder, and refuses all else with these messages.
fn refused_with(messages: &str, options: &str) -> String {
    let script = r#"#!/bin/sh
        case " $* " in *" -c "* | *" -fsyntax-only "*) exit 0 ;; esac
        cat messages
        exit 1"#;
    let source = Source::new("main.c", "int f(int n) { return n; }\nint main(void) { f(1); }")
        .with("messages", messages);
    let compiler = source.folder().join("compiler");
    fs::write(&compiler, script).unwrap();
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o700)).unwrap();
    let mut command = source.command(&format!("FILE {options}"));
    refusal(command.env("CC", compiler).env("XDG_CACHE_HOME", source.folder()))
}

#[test]
fn a_program_that_does_not_compile_gets_all_the_messages() {
    let messages = "main.c:1:5: warning: unused\nmain.c:2:9: error: expected ';'";
    let expected = format!("error: main.c: it does not compile:\n{messages}\n");
    assert_eq!(refused_with(messages, ""), expected);
}

#[test]
fn an_error_in_the_expression_is_told_without_its_place_or_the_warnings() {
    let messages = "main.c:1:5: warning: unused\n-e:1:1: error: too few arguments";
    let message = refused_with(messages, "-e 'f()'");
    assert!(message.contains("-e does not compile: too few arguments\n"), "{message}");
}

#[test]
fn an_error_in_a_file_is_not_blamed_on_the_expression() {
    let message = refused_with("tree.h:3: fatal error: no such type", "-e 'f(1)'");
    assert!(message.contains("it does not compile:\ntree.h:3: fatal error"), "{message}");
}

#[test]
fn the_linkers_complaint_loses_the_names_of_temporary_files() {
    let messages =
        "ld: ccX1.o: in function `main':\ncopy0.c:(.text+0x5): undefined reference to `g'";
    let message = refused_with(messages, "-e 'g()'");
    assert!(message.contains("-e does not compile: undefined reference to `g'\n"), "{message}");
}
