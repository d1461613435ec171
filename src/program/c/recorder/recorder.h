/* What the copy of a C or C++ program calls. It comes before the program's own code, so it includes
   nothing, and every name that a macro uses starts with htrace_. */
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

struct htrace_function {
    const char *definition;
    /* It calls nothing but itself, and so prints nothing. */
    char is_silent;
    unsigned long starts;
    /* Its frames, in all threads. */
    long running;
    char is_defined, is_chosen, recurses, is_quiet, lacks_return;
};

struct htrace_frame {
    struct htrace_frame *caller;
    /* Null if the call interrupts the recorder, as a signal handler can. */
    struct htrace_function *function;
    struct htrace_tally *tally;
    /* How many frames there are up to this one, and how many of those are logged. */
    unsigned height, depth;
    unsigned htrace_line;
    /* How many exceptions were in flight when it started. */
    int exceptions;
    char is_logged;
};

enum htrace_kind {
    HTRACE_OTHER,
    HTRACE_BOOL,
    HTRACE_CHAR,
    HTRACE_SIGNED,
    HTRACE_UNSIGNED,
    HTRACE_REAL,
    HTRACE_STRING,
    HTRACE_POINTER
};

extern __thread struct htrace_frame *htrace_top;

/* If one of these two gives true, values follow, and then htrace_send. */
int htrace_enter(struct htrace_frame *frame, struct htrace_function *function, unsigned line);
int htrace_returns(struct htrace_frame *frame, unsigned line);
void htrace_send(void);
void htrace_reaches_end(struct htrace_frame *frame, unsigned line, int owes_result);
void htrace_leave(struct htrace_frame *frame);
void htrace_prints(void);
int htrace_expression(void);
void htrace_succeed(char *unused);

void htrace_next_value(void);
int htrace_has_room(void);
void htrace_put(const char *text);
void htrace_text(const char *text, unsigned long length, char quote);
void htrace_object(const char *name, unsigned long length, const char *suffix,
                   const volatile void *address);
void htrace_value(enum htrace_kind kind, const char *type, const volatile void *value,
                  unsigned long size);
/* Calls `put`, and gives up the value if that would read memory which is not the program's. */
void htrace_guarded(void (*put)(const void *), const void *value);

#ifdef __cplusplus
}
#endif

/* Setting the top again makes up for the frames that a longjmp skips. */
#define HTRACE_MARK(line) (htrace_top = &htrace_here, htrace_here.htrace_line = (line))
#define HTRACE_MARK_PRINT(line) (HTRACE_MARK(line), htrace_prints())
#define HTRACE_FUNCTION(definition, is_silent)                                                     \
    static struct htrace_function htrace_this_function = {definition, is_silent};

/* `void main` would exit with whatever status is left lying about. */
#define HTRACE_SUCCEED char htrace_success __attribute__((__cleanup__(htrace_succeed)));

#ifndef __cplusplus
#define HTRACE_FRAME struct htrace_frame htrace_here __attribute__((__cleanup__(htrace_leave)));
#define HTRACE_IS_VOID(type) __builtin_types_compatible_p(type, void)
/* The classes below 5 are the integers, and 5 is the pointers. */
#define HTRACE_KIND_BY_CLASS(x)                                                                    \
    (__builtin_classify_type(x) == 5  ? HTRACE_POINTER                                             \
     : __builtin_classify_type(x) < 5 ? HTRACE_SIGNED                                              \
                                      : HTRACE_OTHER)
#define HTRACE_KIND(x)                                                                             \
    __extension__ _Generic((x), _Bool: HTRACE_BOOL, char: HTRACE_CHAR,                             \
        unsigned char: HTRACE_UNSIGNED, unsigned short: HTRACE_UNSIGNED,                           \
        unsigned: HTRACE_UNSIGNED, unsigned long: HTRACE_UNSIGNED,                                 \
        unsigned long long: HTRACE_UNSIGNED, float: HTRACE_REAL, double: HTRACE_REAL,              \
        long double: HTRACE_REAL, char *: HTRACE_STRING, const char *: HTRACE_STRING,              \
        default: HTRACE_KIND_BY_CLASS(x))
/* The copy has an address, as a register, a bit-field or a decayed array has not. */
#define HTRACE_VALUE(x, type)                                                                      \
    {                                                                                              \
        __extension__ __auto_type htrace_copy = ((void)0, (x));                                    \
        htrace_value(HTRACE_KIND(htrace_copy), type, &htrace_copy, sizeof htrace_copy);            \
    }
#endif
