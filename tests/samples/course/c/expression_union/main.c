#include <stdarg.h>
#include <stdio.h>

#define OPERATORS(X) X(ADD, +) X(SUB, -) X(MUL, *)

typedef enum {
    NUMBER,
#define X(name, op) name,
    OPERATORS(X)
#undef X
} Kind;

typedef struct Expr {
    Kind kind;
    union {
        long number;
        struct { const struct Expr *lhs, *rhs; };
    };
} Expr;

#define NUM(n) (&(Expr){.kind = NUMBER, .number = (n)})
#define BIN(k, a, b) (&(Expr){.kind = (k), .lhs = (a), .rhs = (b)})

long eval(const Expr *e) {
    switch (e->kind) {
#define X(name, op) case name: return eval(e->lhs) op eval(e->rhs);
        OPERATORS(X)
#undef X
    default: return e->number;
    }
}

/* Like printf, but the only conversions are %e (an expression) and %s. */
void say(const char *format, ...) {
#define X(name, op) [name] = #op,
    static const char *const symbol[] = {OPERATORS(X)};
#undef X
    va_list ap;
    va_start(ap, format);
    for (; *format; format++) {
        if (*format != '%') {
            putchar(*format);
        } else if (*++format == 's') {
            fputs(va_arg(ap, const char *), stdout);
        } else {
            const Expr *e = va_arg(ap, const Expr *);
            if (e->kind == NUMBER) printf("%ld", e->number);
            else say("(%e %s %e)", e->lhs, symbol[e->kind], e->rhs);
        }
    }
    va_end(ap);
}

int main(void) {
    const Expr *e = BIN(MUL, BIN(ADD, NUM(2), NUM(5)), BIN(SUB, NUM(10), BIN(MUL, NUM(2), NUM(2))));
    say("%e = ", e);
    printf("%ld\n", eval(e));
    return 0;
}
