// What the copy of a C++ program adds to recorder.h: frames as objects, results, and values by
// their type. It includes no standard header, so it knows containers by their members.
#pragma GCC system_header

#include "recorder.h"

#define HTRACE_FRAME htrace_cpp_frame htrace_here;
#define HTRACE_IS_VOID(type) htrace_is_same<type, void>::htrace_holds
#define HTRACE_VALUE(x, type) htrace_describe(x);

extern "C" void htrace_caught();

template <class A, class B> struct htrace_is_same { static const bool htrace_holds = false; };
template <class A> struct htrace_is_same<A, A> { static const bool htrace_holds = true; };

// It keeps a class's description from serving for the classes that derive from it.
template <class T> struct htrace_exactly {};

struct htrace_cpp_frame : htrace_frame {
    ~htrace_cpp_frame() { htrace_leave(this); }
};

namespace htrace {

// An overload that takes a higher rank is preferred.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <bool Holds> struct Condition {};
template <> struct Condition<true> { typedef void Type; };
template <bool Holds> using If = typename Condition<Holds>::Type;

template <class A, class B> constexpr bool same() { return htrace_is_same<A, B>::htrace_holds; }
template <class T> const T &any();
template <class T> T &&moved();
template <class T> void accept(T);

template <class T> constexpr bool is_among() { return false; }
template <class T, class First, class... Rest> constexpr bool is_among() {
    return same<T, First>() || same<T, volatile First>() || is_among<T, Rest...>();
}

template <class T> constexpr htrace_kind kind_of() {
    return is_among<T, bool>()                                                ? HTRACE_BOOL
           : is_among<T, char>()                                              ? HTRACE_CHAR
           : is_among<T, float, double, long double>()                        ? HTRACE_REAL
           : is_among<T, signed char, short, int, long, long long, wchar_t>() ? HTRACE_SIGNED
           : is_among<T, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long,
                      char16_t, char32_t>()
               ? HTRACE_UNSIGNED
#ifdef __SIZEOF_INT128__
           : is_among<T, __int128>()          ? HTRACE_SIGNED
           : is_among<T, unsigned __int128>() ? HTRACE_UNSIGNED
#endif
                                              : HTRACE_OTHER;
}

template <class T> constexpr bool is_number() { return kind_of<T>() != HTRACE_OTHER; }

inline bool starts_with(const char *text, const char *start) {
    while (*start && *text == *start) {
        text++;
        start++;
    }
    return !*start;
}

// Neither RTTI nor a header is needed to ask the compiler for a type's name.
template <class T> const char *name_of() {
    const char *name = __PRETTY_FUNCTION__;
    while (!starts_with(name, "T = ")) {
        name++;
    }
    name += 4;
    return starts_with(name, "const ") ? name + 6 : name;
}

template <class T> bool is_standard() { return starts_with(name_of<T>(), "std::"); }

// Without its namespaces and its template's arguments.
inline void put_name(const char *name, const volatile void *address, const char *suffix) {
    for (const char *rest = name; *rest; rest++) {
        if (starts_with(rest, "lambda")) {
            return htrace_object("lambda", 6, "", address);
        }
    }
    const char *end = name;
    for (; *end && *end != '<' && *end != ';' && *end != ']' && *end != '[' && *end != '('; end++) {
        name = *end == ':' ? end + 1 : name;
    }
    htrace_object(name, end - name, suffix, address);
}

template <class T> void put_opaque(const T &value) {
    put_name(name_of<T>(), (const volatile void *)__builtin_addressof(value), "");
}

template <class T> void put(const T &value);

template <class T, class = If<is_number<T>()>> void put(const T &value, Rank<9>) {
    htrace_value(kind_of<T>(), "", &value, sizeof value);
}

template <class T, class = If<__is_enum(T)>> void put(const T &value, Rank<8>) {
    put(static_cast<long long>(value));
}

template <class Target> void put(Target *const &pointer, Rank<7>) {
    // Only a function's type, and a reference, stay the same when they are made const.
    bool is_function = same<const Target, Target>() && same<volatile Target, Target>();
    if (!pointer) {
        htrace_put("nullptr");
    } else if (same<const Target, const char>()) {
        htrace_value(HTRACE_STRING, "char*", &pointer, sizeof pointer);
    } else if (is_function) {
        htrace_object("function", 8, "", (const volatile void *)pointer);
    } else {
        put_name(name_of<Target>(), (const volatile void *)pointer, __is_class(Target) ? "" : "*");
    }
}

// The copy gives each of the user's classes this friend.
template <class T>
auto put(const T &value, Rank<6>) -> decltype(htrace_fields(value, htrace_exactly<T>(), nullptr)) {
    bool has_fields = false;
    htrace_fields(value, htrace_exactly<T>(), &has_fields);
    has_fields ? htrace_put(")") : put_opaque(value);
}

template <class T, class = If<same<typename T::traits_type::char_type, char>()>,
          class = decltype(any<T>().data())>
void put(const T &value, Rank<5>) {
    is_standard<T>() ? htrace_text(value.data(), value.size(), '"') : put_opaque(value);
}

template <class T, class = typename T::mapped_type, class = typename T::allocator_type>
void put(const T &value, Rank<4>) {
    if (!is_standard<T>()) {
        return put_opaque(value);
    }
    const char *before = "";
    htrace_put("{");
    for (const auto &entry : value) {
        if (!htrace_has_room()) {
            return htrace_put("…");
        }
        htrace_put(before);
        put(entry.first);
        htrace_put(": ");
        put(entry.second);
        before = ", ";
    }
    htrace_put("}");
}

template <class T, class = typename T::key_type> constexpr bool is_set(int) { return true; }
template <class T> constexpr bool is_set(...) { return false; }

// The items of a vector<bool> are proxies, until they are converted.
template <class Item, class T> void put_items(const T &items, const char *open, const char *close) {
    const char *before = "";
    htrace_put(open);
    for (const Item &item : items) {
        if (!htrace_has_room()) {
            return htrace_put("…");
        }
        htrace_put(before);
        put(item);
        before = ", ";
    }
    htrace_put(close);
}

template <class T, class = typename T::const_iterator, class = typename T::const_pointer>
void put(const T &value, Rank<3>) {
    if (!is_standard<T>()) {
        return put_opaque(value);
    }
    put_items<typename T::value_type>(value, is_set<T>(0) ? "{" : "[", is_set<T>(0) ? "}" : "]");
}

template <class T, __SIZE_TYPE__ N> void put(const T (&value)[N], Rank<3>) {
    if (!same<T, char>()) {
        return put_items<T>(value, "[", "]");
    }
    const char *text = (const char *)value;
    unsigned long length = 0;
    while (length < N && text[length]) {
        length++;
    }
    htrace_text(text, length, '"');
}

// A stack or a queue keeps its container for its heirs.
template <class T, class = typename T::container_type, class = typename T::size_type>
void put(const T &value, Rank<2>) {
    struct Heir : T {
        static const typename T::container_type &items(const T &of) { return of.*&Heir::c; }
    };
    put(Heir::items(value));
}

// With this declared, `get<0>(value)` finds the standard one by its argument.
template <int Index> void get(Rank<0>);

template <int Index, class T> void put_parts(const T &, Rank<Index>, Rank<Index>) {}
template <int Index, int Count, class T, class = If<(Index < Count)>>
void put_parts(const T &value, Rank<Index>, Rank<Count> count) {
    htrace_put(Index ? ", " : "");
    put(get<Index>(value));
    put_parts(value, Rank<Index + 1>(), count);
}

// A variant has parts by number too, but holds only one of them.
template <class T>
auto put(const T &value, Rank<2>, ...) -> decltype(void(value.valueless_by_exception())) {
    put_opaque(value);
}

// A pair or a tuple.
template <template <class...> class Tuple, class... Parts>
auto put(const Tuple<Parts...> &value, Rank<1>) -> decltype(void(get<0>(value))) {
    if (!is_standard<Tuple<Parts...>>()) {
        return put_opaque(value);
    }
    htrace_put("(");
    put_parts(value, Rank<0>(), Rank<sizeof...(Parts)>());
    htrace_put(")");
}

template <class T, class = typename T::element_type, class = decltype(any<T>().get())>
void put(const T &value, Rank<1>) {
    is_standard<T>() ? put(value.get()) : put_opaque(value);
}

template <class T>
auto put(const T &value, Rank<1>) -> decltype(void(value.has_value()), void(*value)) {
    if (!is_standard<T>()) {
        return put_opaque(value);
    }
    value.has_value() ? put(*value) : htrace_put("nullopt");
}

template <class T> void put(const T &value, Rank<0>) { put_opaque(value); }

template <class T> void put(const T &value) { htrace::put(value, Rank<9>()); }

template <class T> void put_at(const void *address) { htrace::put(*(const T *)address); }

// Whether a field is data, and not a link to other objects. A container is as its items are.
template <class T> constexpr bool is_plain(Rank<0>) { return is_number<T>() || __is_enum(T); }
template <class T, class Item = typename T::value_type> constexpr bool is_plain(Rank<1>) {
    return is_plain<Item>(Rank<0>());
}

} // namespace htrace

template <class T> void htrace_describe(const T &value) {
    htrace_guarded(htrace::put_at<T>, (const void *)__builtin_addressof(value));
}

inline void htrace_describe_all() {}
template <class T, class... Rest> void htrace_describe_all(const T &first, const Rest &...rest) {
    htrace_describe(first);
    htrace_put(sizeof...(rest) ? ", " : "");
    htrace_describe_all(rest...);
}

template <class T> void htrace_describe_receiver(const T *receiver) {
    htrace_next_value();
    htrace::put((unsigned long)receiver);
    htrace_next_value();
    receiver ? htrace_describe(*receiver) : htrace_put("nullptr");
}

template <class T>
void htrace_field(bool *has_fields, const char *owner, const char *name, const T &value) {
    if (htrace::is_plain<T>(htrace::Rank<1>())) {
        htrace_put(*has_fields ? "" : owner);
        htrace_put(*has_fields ? ", " : "(");
        htrace_put(name);
        htrace_put("=");
        htrace::put(value);
        *has_fields = true;
    }
}

namespace htrace {

template <class T> void log_result(htrace_frame *frame, unsigned line, const T &value) {
    if (htrace_returns(frame, line)) {
        htrace_describe(value);
        htrace_send();
    }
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
