//! The `hanoi-trace` program. All of it lives in the library, whose private parts it needs.

/// A view of a program's data makes very many small values, and the system's allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hanoi_trace::run_cli()
}
