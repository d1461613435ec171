/* What the copy of a C or C++ program calls. It comes before the program's own code, so it includes
   nothing, and every name that a macro uses starts with htrace_. */
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

enum htrace_kind {
    HTRACE_OTHER,
    HTRACE_BOOL,
    HTRACE_CHAR,
    HTRACE_SIGNED,
    HTRACE_UNSIGNED,
    HTRACE_REAL,
    HTRACE_ENUM,
    HTRACE_POINTER,
    HTRACE_FUNCTION,
    HTRACE_ARRAY,
    HTRACE_STRUCT,
    /* It stands for its inner type, which another part of the program describes. */
    HTRACE_NAMED,
    /* The standard library's, and a pack of parameters. */
    HTRACE_STRING,
    HTRACE_SMART_POINTER,
    HTRACE_OPTIONAL,
    HTRACE_ITEMS,
    HTRACE_SET,
    HTRACE_ENTRIES,
    HTRACE_TUPLE,
    HTRACE_PACK
};

struct htrace_visit;

struct htrace_type {
    enum htrace_kind kind;
    unsigned long size;
    const char *name;
    /* That of what it points to, or of its items. Without one, that type comes next in memory. */
    const struct htrace_type *inner;
    /* Hands each field, item or enumerator to htrace_part. */
    void (*parts)(const void *value, struct htrace_visit *visit);
    /* In C++, in place of the name. */
    const char *(*find_name)(void);
    /* An object of this type may be a part of a larger one. */
    char is_polymorphic;
    /* A variable of it has a value even without an initializer. */
    char has_constructor;
    /* It is an array that is declared without a length. */
    char is_flexible;
};

/* These two give false once no more parts are wanted. An item has no name, and a base class
   has an empty one. */
int htrace_part(struct htrace_visit *visit, const char *name, const volatile void *value,
                const struct htrace_type *type);
int htrace_length(struct htrace_visit *visit, unsigned long length);
void htrace_number_part(struct htrace_visit *visit, const char *name, long long number);

struct htrace_function {
    const char *definition;
    /* The words in it that may name globals, with a tab before each. */
    const char *names;
    unsigned parameters, variables;
    /* It calls nothing but itself, and so prints nothing. */
    char is_silent, names_itself;
    /* Its calls, and those of them that have been counted toward the number of the root. */
    unsigned long starts, numbered_starts;
    /* Its frames, in all threads. */
    long running;
    char is_defined, is_chosen, recurses, is_quiet, lacks_return;
};

struct htrace_frame {
    struct htrace_frame *caller;
    /* Null if the call interrupts the recorder, as a signal handler can. */
    struct htrace_function *function;
    struct htrace_tally *tally;
    /* A place for each of its variables, unless calls are only counted. */
    struct htrace_variable *htrace_variables, *variables_end;
    /* How many frames there are up to this one, and how many of those are logged. */
    unsigned height, depth;
    /* The running statement, and its place in the file, which tells the variables in scope. */
    unsigned htrace_line, htrace_position;
    /* How many exceptions were in flight when it started. */
    int exceptions;
    /* A digest of its variables as they were last logged, and the end of the log as it returned. */
    unsigned long long variables_digest;
    unsigned long returned_at;
    char is_logged, htrace_has_data, is_waiting, holds_objects;
    /* Whether it is a test's own call of the tested function. */
    char is_tested;
    /* Whether it logs its lines, and whether it or a caller is of a function that may be shown. */
    unsigned char has_lines, is_inside_shown;
    unsigned step_position;
};

/* How a variable begins. */
enum htrace_start { HTRACE_GIVEN, HTRACE_REFERS, HTRACE_UNSET, HTRACE_UNSET_AND_POINTED_TO };

extern __thread struct htrace_frame *htrace_top;
/* How often the counted statements have started since the last call or return. */
extern __thread unsigned long htrace_work;

/* If this gives true, the parameters are declared, and then comes htrace_start. */
int htrace_enter(struct htrace_frame *frame, struct htrace_function *function, unsigned line);
void htrace_start(struct htrace_frame *frame);
/* The variable is in scope between two positions. */
void htrace_declare(struct htrace_frame *frame, unsigned place, const char *name, unsigned from,
                    unsigned to, enum htrace_start start, const volatile void *address,
                    const struct htrace_type *type);
void htrace_assigned(struct htrace_frame *frame, unsigned place);
void htrace_declare_global(const char *name, const volatile void *address,
                           const struct htrace_type *type);
void htrace_name_function(const char *name, const void *address);
/* The marked code is about to run. A loop with no test has a step at each turn but its first. */
void htrace_step(struct htrace_frame *frame, unsigned column, int is_a_turn);
/* Without a type, the call is about to end with no result that can be shown. */
void htrace_returns(struct htrace_frame *frame, unsigned line, const volatile void *result,
                    const struct htrace_type *type);
void htrace_reaches_end(struct htrace_frame *frame, unsigned line, int owes_result);
void htrace_leave(struct htrace_frame *frame);
void htrace_prints(void);
/* The number of the expression to run next, or -1 once all have run. */
int htrace_next_expression(void);
/* The generated values of the running case. Each call makes a new copy. */
long long htrace_case_integer(int slot);
char *htrace_case_text(int slot);
unsigned long htrace_case_length(int slot);
long long *htrace_case_items(int slot);
/* It has room for the items, but does not hold them yet. */
void *htrace_case_array(int slot, unsigned long item_size);
#define HTRACE_CASE_ARRAY(type, slot)                                                              \
    __extension__({                                                                                \
        type *htrace_array = (type *)htrace_case_array(slot, sizeof(type));                        \
        __typeof__(htrace_case_items(slot)) htrace_items = htrace_case_items(slot);                \
        __typeof__(sizeof 0) htrace_left = htrace_case_length(slot);                               \
        while (htrace_left--) {                                                                    \
            htrace_array[htrace_left] = (type)htrace_items[htrace_left];                           \
        }                                                                                          \
        htrace_array;                                                                              \
    })
/* A compound literal in an expression is memory whose size is known. */
void htrace_literal(const volatile void *start, unsigned long size);
/* The expression of a test has this value. Without a type, it has none. */
void htrace_answer(const volatile void *value, const struct htrace_type *type);
int htrace_is_first_main(void);
void htrace_succeed(const int *ends_program);

#ifdef __cplusplus
}
#endif

/* Setting the top again makes up for the frames that a longjmp skips. */
#define HTRACE_MARK(line, position)                                                                \
    (htrace_top = &htrace_here, htrace_here.htrace_position = (position),                          \
     htrace_here.htrace_line = (line))
#define HTRACE_STEP(line, position, column, is_a_turn)                                             \
    (HTRACE_MARK(line, position), htrace_step(&htrace_here, column, is_a_turn))
#define HTRACE_MARK_PRINT(line, position) (HTRACE_MARK(line, position), htrace_prints())
#define HTRACE_MARK_END(line, position)                                                            \
    (HTRACE_MARK(line, position), htrace_returns(&htrace_here, line, 0, 0), 0)
#define HTRACE_FUNCTION(...) static struct htrace_function htrace_this_function = {__VA_ARGS__};

/* A variable that a pointer may lead to is always declared, and any other only where it is shown.
 */
#define HTRACE_BLOCK(...)                                                                          \
    (htrace_here.htrace_variables ? htrace_declare(&htrace_here, __VA_ARGS__) : (void)0)
#define HTRACE_LOCAL(...)                                                                          \
    (htrace_here.htrace_has_data ? htrace_declare(&htrace_here, __VA_ARGS__) : (void)0)
#define HTRACE_ASSIGNED(place)                                                                     \
    (htrace_here.htrace_variables ? htrace_assigned(&htrace_here, place) : (void)0)
#define HTRACE_STATIC(...)                                                                         \
    {                                                                                              \
        static char htrace_is_declared;                                                            \
        if (!htrace_is_declared) {                                                                 \
            htrace_is_declared = 1;                                                                \
            htrace_declare_global(__VA_ARGS__);                                                    \
        }                                                                                          \
    }

/* `void main` would exit with whatever status is left lying about. */
#define HTRACE_SUCCEED                                                                             \
    int htrace_ends_program __attribute__((__cleanup__(htrace_succeed))) = htrace_is_first_main();

#ifndef __cplusplus
#define HTRACE_FRAME struct htrace_frame htrace_here __attribute__((__cleanup__(htrace_leave)));
#define HTRACE_AT_START(name, ...)                                                                 \
    __attribute__((__constructor__(102))) static void name(void) { __VA_ARGS__; }
#define HTRACE_IS_VOID(type) __builtin_types_compatible_p(type, void)
#ifdef __SIZEOF_INT128__
#define HTRACE_WIDE_KINDS __int128 : HTRACE_SIGNED, unsigned __int128 : HTRACE_UNSIGNED,
#else
#define HTRACE_WIDE_KINDS
#endif
/* The classes from 1 to 4 are the integers. */
#define HTRACE_KIND(x)                                                                             \
    __extension__ _Generic((x), _Bool                                                              \
                           : HTRACE_BOOL, char                                                     \
                           : HTRACE_CHAR, unsigned char                                            \
                           : HTRACE_UNSIGNED, unsigned short                                       \
                           : HTRACE_UNSIGNED, unsigned                                             \
                           : HTRACE_UNSIGNED, unsigned long                                        \
                           : HTRACE_UNSIGNED, unsigned long long                                   \
                           : HTRACE_UNSIGNED, float                                                \
                           : HTRACE_REAL, double                                                   \
                           : HTRACE_REAL, long double                                              \
                           : HTRACE_REAL, HTRACE_WIDE_KINDS default                                \
                           : __builtin_classify_type(x) - 1U < 4 ? HTRACE_SIGNED : HTRACE_OTHER)
/* A type is a list of layers, such as a pointer and then what it points to. */
#define HTRACE_LAYERS(...) (__extension__(const struct htrace_type[]){__VA_ARGS__})
/* For a library's type, which may be a pointer, as the `string` of cs50.h is. */
#define HTRACE_UNKNOWN(x, name)                                                                                     \
    {__builtin_classify_type(x) == 5 && sizeof x == sizeof(void *) ? HTRACE_POINTER                                 \
                                                                   : HTRACE_KIND(x),                                \
     sizeof x, name},                                                                                               \
    {                                                                                                               \
        __extension__ _Generic((x), char *: HTRACE_CHAR, const char *: HTRACE_CHAR, default: HTRACE_OTHER), 1, name \
    }
#define HTRACE_ANSWER(...)                                                                         \
    {                                                                                              \
        enum { htrace_is_void = HTRACE_IS_VOID(__typeof__(__VA_ARGS__)) };                         \
        __extension__ __auto_type htrace_value =                                                   \
            __builtin_choose_expr(htrace_is_void, ((void)(__VA_ARGS__), 0), (__VA_ARGS__));        \
        htrace_answer(&htrace_value,                                                               \
                      htrace_is_void ? 0 : HTRACE_LAYERS(HTRACE_UNKNOWN(htrace_value, "value")));  \
    }
#define HTRACE_FIELD(name, field, ...)                                                             \
    {                                                                                              \
        static const struct htrace_type htrace_layers[] = {__VA_ARGS__};                           \
        htrace_part(htrace_visit, name, &field, htrace_layers);                                    \
    }
/* Every unit has this, and the one that defines the struct or the enum fills it in. */
#define HTRACE_NAMED_TYPE(variable) __attribute__((__weak__)) struct htrace_type variable;
#define HTRACE_DESCRIBE(variable, its_kind, its_name, type, ...)                                   \
    static void variable##_parts(const void *htrace_value, struct htrace_visit *htrace_visit) {    \
        const type *htrace_of = (const type *)htrace_value;                                        \
        __VA_ARGS__                                                                                \
    }                                                                                              \
    HTRACE_AT_START(variable##_start, variable = (struct htrace_type){                             \
                                          its_kind, sizeof(type), its_name, 0, variable##_parts})
#endif
