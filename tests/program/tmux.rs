//! The stepper in a real terminal.

use std::time::Duration;

use crate::support::{PROGRAM, outcome, succeed, tool};

/// A shell in a tmux server of its own.
struct Terminal(tempfile::TempDir);

impl Terminal {
    fn tmux(&self, command: &str) -> String {
        succeed(
            tool(&format!("tmux -u -f /dev/null -S socket {command}"))
                .current_dir(&self.0)
                .env("PROGRAM", PROGRAM),
        )
    }

    fn type_line(&self, line: &str) {
        self.tmux(&format!("send-keys {} Enter", shlex::try_quote(line).unwrap()));
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        for _ in 0..400 {
            if self.tmux("capture-pane -p").contains(text) {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("no '{text}' in\n{}", self.tmux("capture-pane -p"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        outcome(tool("tmux -S socket kill-server").current_dir(&self.0));
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_lecture_in_tmux() {
    let terminal = Terminal(tempfile::tempdir().unwrap());
    terminal.tmux("new-session -d -x 80 -y 24 sh");
    for (round, quit) in ["q", "C-c"].into_iter().enumerate() {
        terminal.type_line(&format!(r#"before=$(stty -g); "$PROGRAM" step 64; s=$?; [ "$before" = "$(stty -g)" ] && echo "restored {round}: $s""#));
        terminal.wait_for("move 0 of 18,446,744,073,709,551,615");
        for (command, expected) in [
            ("send-keys Right NPage", "hanoi(64, A, C, B) calls hanoi(63, A, B, C)."),
            ("send-keys o", "hanoi(62, A, C, B) returns to hanoi(63, A, B, C)."),
            ("send-keys g 2 ^ 6 3 Enter", "moves disk 64 from A to C."),
            ("resize-window -x 30 -y 8", "Enlarge the window"),
            ("resize-window -x 80 -y 24", "Code"),
            ("send-keys End PPage + + Space", "The run is over"),
        ] {
            terminal.tmux(command);
            terminal.wait_for(expected);
        }
        terminal.tmux(&format!("send-keys {quit}"));
        terminal.wait_for(&format!("restored {round}: 0"));
        assert_eq!(terminal.tmux("display-message -p '#{alternate_on} #{cursor_flag}'"), "0 1\n");
    }
}

#[test]
#[ignore = "needs tmux and Python"]
fn a_person_sees_the_prompts_and_can_stop_the_program() {
    let terminal = Terminal(tempfile::tempdir().unwrap());
    let program = "def ask(n):\n    word = input(f'word {n}? ')\n    ask(n + 1)\nask(1)\n";
    std::fs::write(terminal.0.path().join("ask.py"), program).unwrap();
    terminal.tmux("new-session -d -x 80 -y 24 sh");
    terminal.type_line(r#""$PROGRAM" step ask.py; echo "status $?""#);
    for (expected, keys) in [
        ("word 1?", "one Enter"),
        ("word 2?", "C-c"),
        ("The run starts", "Right Right Right"),
        ("ask(1) calls ask(2).", ""),
        ("def ask(n):", "End"),
        ("it was interrupted", "q"),
    ] {
        terminal.wait_for(expected);
        terminal.tmux(&format!("send-keys {keys}"));
    }
    terminal.wait_for("status 1");
}

#[test]
#[ignore = "needs tmux"]
fn binary_output_is_refused_on_a_terminal() {
    let terminal = Terminal(tempfile::tempdir().unwrap());
    terminal.tmux("new-session -d -x 120 -y 24 sh");
    terminal.type_line(r#""$PROGRAM" 3 -f png; echo "status $?""#);
    terminal.wait_for("status 2");
    terminal.wait_for("png would garble the terminal");
}

#[test]
#[ignore = "needs tmux and bash"]
fn the_terminal_is_restored_across_ctrl_z_and_on_a_signal() {
    let terminal = Terminal(tempfile::tempdir().unwrap());
    let screen = || terminal.tmux("display-message -p '#{alternate_on} #{cursor_flag}'");
    terminal.tmux("new-session -d -x 80 -y 24 'bash --norc'");
    for signal in ["TERM", "HUP"] {
        terminal.type_line(r#"clear; sh -c 'echo $$ >pid; exec "$PROGRAM" step 3'"#);
        terminal.wait_for("move 0 of 7");
        terminal.tmux("send-keys Down C-z");
        terminal.wait_for("Stopped");
        assert_eq!(screen(), "0 1\n");
        terminal.type_line(r#"fg; echo "status $?""#);
        terminal.wait_for("move 1 of 7");
        succeed(tool(&format!("sh -c 'kill -{signal} $(cat pid)'")).current_dir(&terminal.0));
        terminal.wait_for("status 1");
        assert_eq!(screen(), "0 1\n");
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_stepper_ends_when_its_terminal_is_closed() {
    let terminal = Terminal(tempfile::tempdir().unwrap());
    terminal.tmux("new-session -d -x 80 -y 24 'bash --norc'");
    terminal.tmux(r#"new-window 'trap : HUP; "$PROGRAM" step 3; touch ended'"#);
    terminal.wait_for("move 0 of 7");
    terminal.tmux("kill-window");
    terminal.type_line("until test -e ended; do sleep 0.1; done; echo it is $((1 + 1))");
    terminal.wait_for("it is 2");
}
