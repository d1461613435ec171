// What the copy of a C++ program adds to recorder.h: frames as objects, and values by their type.
// Containers are known by their members, so their headers need not be compiled.
#include <cxxabi.h>

#include <exception>
#include <type_traits>
#include <utility>
#ifdef HT_USES_EXCEPTIONS
#include <stdexcept>
#endif
#ifdef HT_USES_COUT
#include <iostream>
#endif

#include "recorder.h"

#define HT_FRAME ht::Frame ht_f;
#define HT_VALUE(x, type) ht::put(x);

namespace ht {

struct Frame : ht_frame {
    ~Frame() { ht_leave(this); }
};

// An overload that takes a higher rank is preferred.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <class T> struct Exactly {};
template <bool Holds> using If = typename std::enable_if<Holds>::type;
template <class T> const T &any();

// Neither RTTI nor a header is needed to ask the compiler for a type's name.
template <class T> const char *name_of() {
    const char *name = __builtin_strstr(__PRETTY_FUNCTION__, "T = ") + 4;
    return __builtin_strncmp(name, "const ", 6) == 0 ? name + 6 : name;
}

template <class T> bool is_standard() { return __builtin_strncmp(name_of<T>(), "std::", 5) == 0; }

template <class T> void put_name(const volatile void *address, const char *suffix = "") {
    const char *name = name_of<T>(), *end = name + __builtin_strcspn(name, "<;]([");
    if (__builtin_strstr(name, "lambda")) return ht_object("lambda", 6, address);
    for (const char *at = name; at < end; at++) name = *at == ':' ? at + 1 : name;
    char text[80];
    ht_object(text, __builtin_strlen((__builtin_snprintf(text, sizeof text, "%.*s%s", int(end - name), name, suffix), text)), address);
}

template <class T> void put(const T &value);

template <class T, class = If<std::is_arithmetic<T>::value>> void put(const T &value, Rank<9>) {
    ht_value(std::is_same<T, bool>::value ? HT_BOOL
        : std::is_same<T, char>::value ? HT_CHAR
        : std::is_floating_point<T>::value ? HT_REAL
        : std::is_signed<T>::value ? HT_SIGNED : HT_UNSIGNED, "", &value, sizeof value);
}

template <class T, class = If<std::is_enum<T>::value>> void put(const T &value, Rank<8>) {
    ht_put("%lld", static_cast<long long>(value));
}

template <class T, class = If<std::is_pointer<T>::value>> void put(const T &value, Rank<7>) {
    using Target = typename std::remove_cv<typename std::remove_pointer<T>::type>::type;
    if (!value) ht_put("nullptr");
    else if (std::is_same<Target, char>::value) ht_value(HT_STRING, "char*", &value, sizeof value);
    else if (std::is_function<Target>::value) ht_object("function", 8, (const volatile void *)value);
    else put_name<Target>((const volatile void *)value, std::is_class<Target>::value ? "" : "*");
}

// The copy gives each of the user's classes this friend.
template <class T> auto put(const T &value, Rank<6>) -> decltype(ht_fields(value, Exactly<T>(), nullptr)) {
    const char *before = nullptr;
    ht_fields(value, Exactly<T>(), &before);
    if (before) ht_put(")");
    else put_name<T>(&reinterpret_cast<const char &>(value));
}

template <class T> void put_opaque(const T &value) { put_name<T>(&reinterpret_cast<const char &>(value)); }

template <class T, class = If<std::is_same<typename T::traits_type::char_type, char>::value>, class = decltype(any<T>().data())>
void put(const T &value, Rank<5>) {
    is_standard<T>() ? ht_text(value.data(), value.size(), '"') : put_opaque(value);
}

template <class T, class = typename T::mapped_type, class = typename T::allocator_type> void put(const T &value, Rank<4>) {
    if (!is_standard<T>()) return put_opaque(value);
    const char *before = "";
    ht_put("{");
    for (auto at = value.begin(); at != value.end() && ht_has_room(); ++at, before = ", ") {
        ht_put("%s", before), put(at->first), ht_put(": "), put(at->second);
    }
    ht_put(ht_has_room() ? "}" : "…");
}

template <class T, class = typename T::key_type> constexpr bool is_set(int) { return true; }
template <class T> constexpr bool is_set(...) { return false; }

template <class T> void put_items(const T &items, const char *brackets) {
    const char *before = "";
    ht_put("%c", brackets[0]);
    for (const auto &item : items) {
        if (!ht_has_room()) return ht_put("…");
        ht_put("%s", before), put(item), before = ", ";
    }
    ht_put("%c", brackets[1]);
}

template <class T, class = typename T::const_iterator, class = typename T::const_pointer> void put(const T &value, Rank<3>) {
    is_standard<T>() ? put_items(value, is_set<T>(0) ? "{}" : "[]") : put_opaque(value);
}

template <class T, std::size_t N> void put(const T (&value)[N], Rank<3>) {
    if (!std::is_same<T, char>::value) return put_items(value, "[]");
    const char *text = (const char *)value, *end = (const char *)__builtin_memchr(text, 0, N);
    ht_text(text, end ? end - text : N, '"');
}

// A stack or a queue keeps its container for its heirs.
template <class T, class = typename T::container_type, class = typename T::size_type> void put(const T &value, Rank<2>) {
    struct Heir : T {
        static const typename T::container_type &items(const T &of) { return of.*&Heir::c; }
    };
    put(Heir::items(value));
}

template <std::size_t Index, class T> If<Index == std::tuple_size<T>::value> put_parts(const T &) {}
template <std::size_t Index, class T> If<(Index < std::tuple_size<T>::value)> put_parts(const T &value) {
    using std::get;
    ht_put("%s", Index ? ", " : ""), put(get<Index>(value)), put_parts<Index + 1>(value);
}

template <class T, class = decltype(std::tuple_size<T>::value)> void put(const T &value, Rank<2>, ...) {
    is_standard<T>() ? (ht_put("("), put_parts<0>(value), ht_put(")")) : put_opaque(value);
}

template <class T, class = typename T::element_type, class = decltype(any<T>().get())> void put(const T &value, Rank<1>) {
    is_standard<T>() ? put(value.get()) : put_opaque(value);
}

template <class T> auto put(const T &value, Rank<1>) -> decltype(void(value.has_value()), void(*value)) {
    !is_standard<T>() ? put_opaque(value) : value.has_value() ? put(*value) : ht_put("nullopt");
}

template <class T> void put(const T &value, Rank<0>) { put_opaque(value); }

template <class T> void put(const T &value) { put(value, Rank<9>()); }

// Whether a field is data, and not a link to other objects. A container is as its items are.
template <class T> constexpr bool is_plain(Rank<0>) { return std::is_arithmetic<T>::value || std::is_enum<T>::value; }
template <class T, class Item = typename T::value_type> constexpr bool is_plain(Rank<1>) {
    return std::is_arithmetic<Item>::value || std::is_enum<Item>::value;
}

template <class T> void field(const char **before, const char *owner, const char *name, const T &value) {
    if (!is_plain<T>(Rank<1>())) return;
    if (*before) ht_put(", %s=", name);
    else ht_put("%s(%s=", owner, name);
    put(value), *before = name;
}

inline void put_all() {}
template <class T, class... Rest> void put_all(const T &first, const Rest &...rest) {
    put(first), ht_put("%s", sizeof...(rest) ? ", " : ""), put_all(rest...);
}

template <class T> void put_receiver(const T *receiver) {
    ht_put("\t%lu", (unsigned long)receiver), ht_next_value();
    receiver ? put(*receiver) : ht_put("nullptr");
}

// The exception that is being handled. A `what` of the user's own is not called.
inline void put_exception() {
    const std::type_info *type = abi::__cxa_current_exception_type();
    char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    ht_put("%s", name ? name : type->name());
    __builtin_free(name);
#ifdef HT_USES_EXCEPTIONS
    const char *message = nullptr;
    try { throw; }
    catch (const std::logic_error &error) { message = error.std::logic_error::what(); }
    catch (const std::runtime_error &error) { message = error.std::runtime_error::what(); }
    catch (const char *text) { message = text; }
    catch (int number) { ht_put(": %d", number); }
    catch (...) {}
    if (message) ht_put(": "), ht_text(message, __builtin_strlen(message), 0);
#endif
}

inline void raise(ht_frame *frame) {
    if (ht_end(frame, "raise")) ht_next_value(), put_exception(), ht_ended(frame);
}

// An exception that nothing catches unwinds no frame, though it ends them all.
inline void terminate() {
    static std::terminate_handler usual = nullptr;
    if (!usual) return void(usual = std::set_terminate(terminate));
    if (abi::__cxa_current_exception_type()) {
        unsigned line = ht_top ? ht_top->line : 0;
        while (ht_top) raise(ht_top), ht_leave(ht_top);
        ht_put("fail\t"), put_exception(), ht_fail(line);
    }
    usual();
}

inline bool start() {
    static bool has_started = (terminate(), true);
#ifdef HT_USES_COUT
    std::cout.setf(std::ios::unitbuf);
#endif
    return has_started;
}

__attribute__((unused)) static const bool has_started = start();

} // namespace ht
