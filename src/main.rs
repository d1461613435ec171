//! The `hanoi-trace` program. All of it lives in the library, whose private parts it needs.

fn main() -> std::process::ExitCode {
    hanoi_trace::run_cli()
}
