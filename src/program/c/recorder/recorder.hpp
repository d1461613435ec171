// What the copy of a C++ program adds to recorder.h: frames as objects, and results.
#pragma GCC system_header

#include "types.hpp"

#define HTRACE_FRAME htrace_cpp_frame htrace_here;
#define HTRACE_IS_VOID(type) htrace_is_same<type, void>::htrace_holds
// It runs once the globals before it have been made.
#define HTRACE_AT_START(name, ...) static const int name = (__VA_ARGS__, 0);
#define HTRACE_OF(x) (const volatile void *)__builtin_addressof(x), htrace_type_of(x)
#define HTRACE_PACK_OF(pack)                                                                       \
    const htrace::Item htrace_pack[] = {{HTRACE_OF(pack)}..., {nullptr, nullptr}};

// An expression that has a value takes the comma below. One that has none takes the usual comma.
#define HTRACE_ANSWER(...) (void)((__VA_ARGS__), htrace_answer_taker()), htrace_answer(nullptr, nullptr);
struct htrace_answer_taker {};
template <class T> void operator,(const T &value, htrace_answer_taker) {
    htrace_answer(HTRACE_OF(value));
}

// An expression can then pass a temporary to a reference that is not const. It lives to the end of the expression.
template <class T> T &htrace_lvalue(T &&value) {
    return static_cast<T &>(value);
}

template <class Container> Container htrace_case_container(int slot) {
    const long long *items = htrace_case_items(slot);
    return Container(items, items + htrace_case_length(slot));
}

extern "C" void htrace_caught(unsigned line);
extern "C" const htrace_type htrace_pack_type;

struct htrace_cpp_frame : htrace_frame {
    ~htrace_cpp_frame() { htrace_leave(this); }
};

namespace htrace {

template <class T> void log_result(htrace_frame *frame, unsigned line, const T &value) {
    htrace_returns(frame, line, HTRACE_OF(value));
}

template <class Result, class T, class = If<is_number<Result>() && is_number<T>()>>
void log_variable(htrace_frame *frame, unsigned line, const T &variable, Rank<1>) {
    log_result(frame, line, static_cast<Result>(variable));
}

// Converting it to any other class would run the user's code a second time.
template <class Result, class T>
void log_variable(htrace_frame *frame, unsigned line, const T &variable, Rank<0>) {
    if (is_among<const T, const Result>() || is_among<Result, T &, const T &>() ||
        is_standard<Result>() || (!__is_class(Result) && !__is_class(T))) {
        log_result(frame, line, variable);
    }
}

template <class Make> using ResultOf = decltype(moved<Make &>()());

// A function's one variable is built in the place of its result, so this adds no copy or move.
template <class Make, class Result = ResultOf<Make>,
          class = decltype(accept<Result>(moved<Result>()))>
Result pass_on(htrace_frame *frame, unsigned line, Make &make, Rank<1>) {
    Result result = make();
    log_result(frame, line, result);
    return result;
}

// A result that cannot be moved cannot be looked at on its way.
template <class Make> ResultOf<Make> pass_on(htrace_frame *, unsigned, Make &make, Rank<0>) {
    return make();
}

} // namespace htrace

// For `return x;`, which stays as it is, so that the compiler still moves x or builds it in place.
template <class Result, class T>
void htrace_returns_variable(htrace_frame *frame, unsigned line, const T &variable) {
    htrace::log_variable<Result>(frame, line, variable, htrace::Rank<1>());
}

// For any other `return`, whose expression `make` works out.
template <class Make>
htrace::ResultOf<Make> htrace_returns_made(htrace_frame *frame, unsigned line, Make make) {
    return htrace::pass_on(frame, line, make, htrace::Rank<1>());
}
