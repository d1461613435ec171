// Describes each C++ type to the recorder. It includes no standard header, so it knows containers
// by their members.
#pragma GCC system_header

#include "recorder.h"

template <class A, class B> struct htrace_is_same { static const bool htrace_holds = false; };
template <class A> struct htrace_is_same<A, A> { static const bool htrace_holds = true; };

// It keeps a class's description from serving for the classes that derive from it.
template <class T> struct htrace_exactly {};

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

struct Item {
    const volatile void *address;
    const htrace_type *type;
};

template <class T> struct Described { static const htrace_type type; };
template <class T> struct Described<const T> : Described<T> {};
template <class T> struct Described<volatile T> : Described<T> {};
template <class T> struct Described<const volatile T> : Described<T> {};

template <class T> bool part(htrace_visit *visit, const char *name, const T &value) {
    return htrace_part(visit, name, (const volatile void *)__builtin_addressof(value),
                       &Described<T>::type);
}

// Each `shape` below gives one of these, for the types that it takes.
template <htrace_kind Kind, class Inner = void> struct Shape {
    static constexpr htrace_kind kind = Kind;
    typedef Inner InnerType;
    static void parts(const void *, htrace_visit *) {}
};

template <class T> struct Tag {};

template <class T, class = If<is_number<T>()>> Shape<kind_of<T>()> shape(Tag<T>, Rank<9>);

template <class Target> Shape<HTRACE_POINTER, Target> shape(Tag<Target *>, Rank<9>);

template <class Item, __SIZE_TYPE__ N> Shape<HTRACE_ARRAY, Item> shape(Tag<Item[N]>, Rank<9>);

// In `struct Path : vector<int>`, the container is the class that `size` belongs to.
template <class Base, class Size> const Base *owner_of(Size (Base::*)() const);
template <class T, class = typename T::allocator_type, class Base = decltype(owner_of(&T::size)),
          class = If<!same<Base, const T *>()>>
void inherited_items(const T &value, htrace_visit *visit, Rank<1>) {
    part(visit, "[]", *(Base)__builtin_addressof(value));
}
template <class T> void inherited_items(const T &, htrace_visit *, Rank<0>) {}

// The copy gives each of the user's classes and enums this function.
template <class T> struct Own : Shape<__is_enum(T) ? HTRACE_ENUM : HTRACE_STRUCT> {
    static void parts(const void *value, htrace_visit *visit) {
        htrace_fields(*(const T *)value, htrace_exactly<T>(), visit);
        inherited_items(*(const T *)value, visit, Rank<1>());
    }
};
template <class T, class = decltype(htrace_fields(any<T>(), htrace_exactly<T>(), nullptr))>
Own<T> shape(Tag<T>, Rank<8>);

template <class T, class = If<__is_enum(T)>> Shape<HTRACE_ENUM> shape(Tag<T>, Rank<7>);

template <class T> struct String : Shape<HTRACE_STRING> {
    static void parts(const void *value, htrace_visit *visit) {
        htrace_length(visit, ((const T *)value)->size());
        htrace_part(visit, nullptr, ((const T *)value)->data(), &Described<char>::type);
    }
};
template <class T, class = If<same<typename T::traits_type::char_type, char>()>,
          class = decltype(any<T>().data())>
String<T> shape(Tag<T>, Rank<6>);

template <class T> struct Map : Shape<HTRACE_ENTRIES, typename T::mapped_type> {
    static void parts(const void *value, htrace_visit *visit) {
        if (htrace_length(visit, ((const T *)value)->size())) {
            for (const auto &entry : *(const T *)value) {
                if (!part(visit, nullptr, entry.first) || !part(visit, nullptr, entry.second)) {
                    return;
                }
            }
        }
    }
};
template <class T, class = typename T::mapped_type, class = typename T::allocator_type>
Map<T> shape(Tag<T>, Rank<6>);

// A forward_list does not know its length.
template <class T>
auto tell_length(const T &items, htrace_visit *visit, Rank<1>)
    -> decltype(void(items.size()), true) {
    return htrace_length(visit, items.size());
}
template <class T> bool tell_length(const T &, htrace_visit *, Rank<0>) { return true; }

template <class T, htrace_kind Kind = HTRACE_ITEMS>
struct Sequence : Shape<Kind, typename T::value_type> {
    static void parts(const void *value, htrace_visit *visit) {
        if (tell_length(*(const T *)value, visit, Rank<1>())) {
            // The items of a vector<bool> are proxies, until they are converted.
            for (const typename T::value_type &item : *(const T *)value) {
                if (!part(visit, nullptr, item)) {
                    return;
                }
            }
        }
    }
};
template <class T, class = typename T::key_type, class = typename T::const_pointer>
Sequence<T, HTRACE_SET> shape(Tag<T>, Rank<5>);
template <class T, class = typename T::const_iterator, class = typename T::const_pointer>
Sequence<T> shape(Tag<T>, Rank<4>);

// A stack or a queue keeps its container for its heirs.
template <class T, htrace_kind Kind = HTRACE_ITEMS>
struct Adaptor : Shape<Kind, typename T::value_type> {
    struct Heir : T {
        static const typename T::container_type &items(const T &of) { return of.*&Heir::c; }
    };
    static void parts(const void *value, htrace_visit *visit) {
        Sequence<typename T::container_type>::parts(&Heir::items(*(const T *)value), visit);
    }
};
template <class T, class = typename T::container_type, class = typename T::size_type>
Adaptor<T> shape(Tag<T>, Rank<3>);
// The order inside a priority queue depends on how it was filled.
template <class T, class = typename T::container_type, class = typename T::value_compare,
          class = decltype(any<T>().top())>
Adaptor<T, HTRACE_SET> shape(Tag<T>, Rank<4>);

// A variant has parts by number too, but holds only one of them.
template <class T, class = decltype(any<T>().valueless_by_exception())>
Shape<HTRACE_OTHER> shape(Tag<T>, Rank<2>);

// With this declared, `get<0>(value)` finds the standard one by its argument.
template <int Index> void get(Rank<0>);

template <int Index, class T>
void numbered_parts(const T &, htrace_visit *, Rank<Index>, Rank<Index>) {}
template <int Index, int Count, class T, class = If<(Index < Count)>>
void numbered_parts(const T &value, htrace_visit *visit, Rank<Index>, Rank<Count> count) {
    part(visit, nullptr, get<Index>(value));
    numbered_parts(value, visit, Rank<Index + 1>(), count);
}

template <class T, int Count> struct Tuple : Shape<HTRACE_TUPLE> {
    static void parts(const void *value, htrace_visit *visit) {
        numbered_parts(*(const T *)value, visit, Rank<0>(), Rank<Count>());
    }
};
template <template <class...> class Template, class... Parts,
          class = decltype(get<0>(any<Template<Parts...>>()))>
Tuple<Template<Parts...>, sizeof...(Parts)> shape(Tag<Template<Parts...>>, Rank<1>);

template <class T> struct SmartPointer : Shape<HTRACE_SMART_POINTER, typename T::element_type> {
    static void parts(const void *value, htrace_visit *visit) {
        part(visit, nullptr, ((const T *)value)->get());
    }
};
template <class T, class = typename T::element_type, class = decltype(any<T>().get())>
SmartPointer<T> shape(Tag<T>, Rank<1>);

template <class T> struct Optional : Shape<HTRACE_OPTIONAL, typename T::value_type> {
    static void parts(const void *value, htrace_visit *visit) {
        if (((const T *)value)->has_value()) {
            part(visit, nullptr, **(const T *)value);
        }
    }
};
template <class T, class = decltype(any<T>().has_value()), class = decltype(*any<T>()),
          class = typename T::value_type>
Optional<T> shape(Tag<T>, Rank<1>);

template <class T> Shape<HTRACE_OTHER> shape(Tag<T>, Rank<0>);

template <class T> using ShapeOf = decltype(htrace::shape(Tag<T>(), Rank<9>()));

// A pointer may point to a type that is never completed.
template <class T, bool IsComplete> struct Facts {
    typedef ShapeOf<T> Form;
    static constexpr unsigned long size = sizeof(T);
    static constexpr bool is_polymorphic = __is_polymorphic(T);
    static constexpr bool has_constructor = !__is_trivially_constructible(T);
};
template <class T> struct Facts<T, false> {
    typedef Shape<same<const T, T>() ? HTRACE_FUNCTION : HTRACE_OTHER> Form;
    static constexpr unsigned long size = 0;
    static constexpr bool is_polymorphic = false, has_constructor = false;
};
// Only a function's type stays the same when it is made const.
template <class T, class = If<!same<const T, T>() && !same<T, void>()>, int = sizeof(T)>
Facts<T, true> facts(Tag<T>, Rank<1>);
template <class T> Facts<T, false> facts(Tag<T>, Rank<0>);
template <class T> using FactsOf = decltype(htrace::facts(Tag<T>(), Rank<1>()));

template <class T>
const htrace_type Described<T>::type = {FactsOf<T>::Form::kind,
                                        FactsOf<T>::size,
                                        nullptr,
                                        &Described<typename FactsOf<T>::Form::InnerType>::type,
                                        FactsOf<T>::Form::parts,
                                        name_of<T>,
                                        FactsOf<T>::is_polymorphic,
                                        FactsOf<T>::has_constructor,
                                        false};

// Those of an array, as a temporary.
template <int Count> struct Layers {
    htrace_type layers[Count];
    const htrace_type *first() const { return layers; }
};

// Reading any other member of a union could follow a pointer that is not there.
template <class T> void union_part(htrace_visit *visit, const char *name, const T &value) {
    htrace_part(visit, name, (const volatile void *)__builtin_addressof(value),
                is_number<T>() ? &Described<T>::type : &Described<void>::type);
}

} // namespace htrace

template <class T> const htrace_type *htrace_type_of(const T &) {
    return &htrace::Described<T>::type;
}
