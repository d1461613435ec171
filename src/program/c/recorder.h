/* What the copy of a C or C++ program calls. It includes nothing, so that no name of the
   program's own can clash. */
#ifdef __cplusplus
extern "C" {
#endif

struct ht_function {
    const char *definition;
    /* Its own code cannot print. */
    char is_silent;
    unsigned long starts, running;
    char is_defined, is_wanted, is_quiet;
};

struct ht_frame {
    struct ht_frame *caller;
    struct ht_function *function;
    struct ht_tally *tally;
    char *ending;
    /* How many frames are logged, from the first to this one. */
    unsigned depth;
    unsigned line;
    char is_logged;
};

enum ht_kind { HT_OTHER, HT_BOOL, HT_CHAR, HT_SIGNED, HT_UNSIGNED, HT_REAL, HT_STRING, HT_POINTER };

extern __thread struct ht_frame *ht_top;

/* If one of these two gives true, values follow, and then `ht_entered` or `ht_ended`. */
int ht_enter(struct ht_frame *frame, struct ht_function *function, unsigned line);
int ht_end(struct ht_frame *frame, const char *kind);
void ht_entered(void);
void ht_ended(struct ht_frame *frame);
void ht_leave(struct ht_frame *frame);
void ht_prints(void);
/* Ends a record that starts with "fail" and the reason. */
void ht_fail(unsigned line);
int ht_expression(void);
void ht_succeed(char *unused);

void ht_next_value(void);
int ht_has_room(void);
void ht_put(const char *format, ...) __attribute__((format(printf, 1, 2)));
void ht_text(const char *text, unsigned long length, char quote);
void ht_object(const char *name, unsigned long length, const volatile void *address);
void ht_value(enum ht_kind kind, const char *type, const volatile void *value, unsigned long size);

#ifdef __cplusplus
}
#endif

/* Setting the top again makes up for the frames that a longjmp skips. */
#define HT_AT(number) (ht_top = &ht_f, ht_f.line = (number));
#define HT_PRINTS(number) HT_AT(number) ht_prints();
#define HT_FUNCTION(definition, is_silent) static struct ht_function ht_fn = {definition, is_silent, 0, 0, 0, 0, 0};

/* `void main` would exit with whatever status is left lying about. */
#define HT_SUCCEED char ht_success __attribute__((cleanup(ht_succeed)));

#ifndef __cplusplus
#define HT_FRAME __extension__ struct ht_frame ht_f __attribute__((cleanup(ht_leave)));
#define HT_CLASS_KIND(x)                                                                           \
    (__builtin_classify_type(x) == 5 ? HT_POINTER : __builtin_classify_type(x) < 5 ? HT_SIGNED : HT_OTHER)
#define HT_KIND(x)                                                                                 \
    __extension__ _Generic((x), _Bool: HT_BOOL, char: HT_CHAR, unsigned char: HT_UNSIGNED,         \
        unsigned short: HT_UNSIGNED, unsigned: HT_UNSIGNED, unsigned long: HT_UNSIGNED,            \
        unsigned long long: HT_UNSIGNED, float: HT_REAL, double: HT_REAL, long double: HT_REAL,    \
        char *: HT_STRING, const char *: HT_STRING, default: HT_CLASS_KIND(x))
/* The copy has an address, as a register, a bit-field or a decayed array has not. */
#define HT_VALUE(x, type)                                                                          \
    { __extension__ __auto_type ht_copy = ((void)0, (x));                                          \
      ht_value(HT_KIND(ht_copy), type, &ht_copy, sizeof ht_copy); }
#endif
