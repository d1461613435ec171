#ifndef BIGNUM_H
#define BIGNUM_H
#include <stdio.h>

enum { LIMBS = 64, BASE = 10000 };
_Static_assert(BASE <= 32768, "a product of two limbs must fit in an int");

typedef struct {
    int used;
    int limb[LIMBS]; /* least significant first */
} Big;

Big big_from(int small);
Big big_mul(Big a, Big b);

static inline void big_print(const Big *restrict n, int i)
{
    if (i + 1 < n->used)
        big_print(n, i + 1);
    printf(i + 1 < n->used ? "%04d" : "%d", n->limb[i]);
}

#endif
