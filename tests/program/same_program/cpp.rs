use super::{course_programs_are_unchanged, has_note};
use crate::source::{Source, outline, totals};

/// With these flags added to any that CI has chosen.
fn cpp(flags: &str, text: &str) -> Source {
    let chosen = std::env::var("CXXFLAGS").unwrap_or_default();
    Source::new("main.cpp", text).with_variable("CXXFLAGS", &format!("{flags} {chosen}"))
}

#[test]
#[ignore = "needs c++"]
fn cpp_course_programs() {
    course_programs_are_unchanged("cpp", "main.cpp");
}

#[test]
#[ignore = "needs c++"]
fn cpp_results_are_copied_moved_and_destroyed_as_they_are_alone() {
    let text = r#"
        #include <cstdio>
        #include <memory>
        #include <vector>
        struct Loud {
            int id;
            Loud(int n) : id(n) { printf("make%d ", id); }
            Loud(const Loud &other) : id(other.id) { printf("copy%d ", id); }
            Loud(Loud &&other) : id(other.id) { printf("move%d ", id); }
            ~Loud() { printf("end%d ", id); }
            Loud &self(int n) { return n ? self(n - 1) : *this; }
        };
        struct Fixed { Fixed() {} Fixed(const Fixed &) = delete; };
        Loud global(9);
        Loud made(int n) { Loud local(5); if (!n) return Loud(0); return made(n - 1); }
        Loud named(int n) { Loud only(n); if (n) named(n - 1); return only; }
        Loud either(Loud given, int n) { if (!n) return (given); if (n == 1) return global; return either(given, n - 2); }
        Loud converted(int n) { if (n) converted(n - 1); return n; }
        auto deduced(int n) { if (!n) return Loud(0); return deduced(n - 1); }
        Fixed fixed(int n) { if (!n) return {}; return fixed(n - 1); }
        std::unique_ptr<Loud> owned(int n) { if (n) return owned(n - 1); auto it = std::make_unique<Loud>(7); return it; }
        std::vector<Loud> listed(int n) { if (n) return listed(n - 1); return {1, 2}; }
        int main() {
            made(1); named(1); either(1, 2); either(1, 3); converted(1); deduced(1);
            fixed(1); owned(1); listed(1); global.self(1);
        }"#;
    for flags in ["-std=c++17", "-std=c++20 -O2", "-std=c++17 -fno-elide-constructors"] {
        assert_eq!(totals(&cpp(flags, text).unchanged()), (20, 2), "{flags}");
    }
}

#[test]
#[ignore = "needs c++"]
fn cpp_exceptions_unwind_only_as_far_as_they_do_alone() {
    let run = cpp(
        "",
        r#"
        #include <iostream>
        #include <stdexcept>
        struct Loud { ~Loud() { std::cout << "end" << std::endl; } };
        void sink(int n) { Loud loud; if (!n) throw std::out_of_range("floor"); sink(n - 1); }
        int main() {
            try { sink(1); } catch (const std::exception &error) { std::cout << error.what() << std::endl; }
            try { sink(1); } catch (int) {}
        }"#,
    )
    .unchanged();
    assert_eq!(outline(&run).matches("raised std::out_of_range: floor").count(), 4);
}

#[test]
#[ignore = "needs c++"]
fn cpp_keeps_its_own_names_and_macros() {
    let debug_mode = "#define _GLIBCXX_DEBUG\n#include <vector>\n\
        int count(std::vector<int> &all) { if (all.empty()) return 0; all.pop_back(); return 1 + count(all); }\n\
        int main() { std::vector<int> all{4}; return count(all) - 1; }";
    assert!(outline(&cpp("", debug_mode).unchanged()).starts_with("count(all=[4]) returned 1"));
    let names = "namespace std {} using namespace std;\nint rank[2], size, move, ht, array, log, y1;\n#define int long long\n\
        int root(int ht_f) { return ht_f ? root(ht_f - 1) : rank[0] + size + move + ht + array + y1; }\nsigned main() { return root(1); }";
    assert_eq!(totals(&cpp("-fno-builtin", names).unchanged()), (2, 2));
}

#[test]
#[ignore = "needs c++"]
fn cpp_leaves_alone_and_names_what_it_cannot_trace() {
    let run = cpp(
        "-std=c++20",
        r#"
        #include <coroutine>
        #include <cstdio>
        struct Task { struct promise_type {
            Task get_return_object() { return {}; }
            std::suspend_never initial_suspend() { return {}; }
            std::suspend_never final_suspend() noexcept { return {}; }
            void return_void() {}
            void unhandled_exception() {}
        }; };
        Task chain(int n) { if (n) chain(n - 1); printf("%d", n); co_return; }
        struct Link { Link *next; Link(int n) : next(n ? new Link(n - 1) : nullptr) {} };
        constexpr int fixed(int n) { return n ? fixed(n - 1) : 0; }
        int guarded(int n) try { return n ? guarded(n - 1) : 0; } catch (...) { return 1; }
        int clash(int htrace_here) { return htrace_here ? clash(htrace_here - 1) : 0; }
        int plain(int n) { return n ? plain(n - 1) : 0; }
        int main() { chain(1); Link link(1); return fixed(1) + guarded(1) + clash(1) + plain(1); }
        "#,
    )
    .unchanged();
    assert_eq!(outline(&run), "plain(n=1) returned 0\n  plain(n=0) returned 0\n");
    for name in ["chain", "Link", "fixed", "guarded", "clash"] {
        has_note(&run, &format!("{name} cannot be traced, since"));
    }
}

#[test]
#[ignore = "needs c++"]
fn cpp_tells_a_static_helper_from_the_method_of_its_name() {
    let text = "struct List { int size(); static int size(int n); };\n\
        int List::size() { return size(1); }\nint List::size(int n) { return n ? size(n - 1) : 0; }\n\
        int main() { return List().size(); }";
    cpp("", text).shows("size(n=1) returned 0\n  size(n=0) returned 0");
}
