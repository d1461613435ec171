#include "bignum.h"

static void add_at(Big *n, int i, int amount)
{
    if (amount == 0 || i >= LIMBS)
        return;
    if (i >= n->used)
        n->used = i + 1;
    amount += n->limb[i];
    n->limb[i] = amount % BASE;
    add_at(n, i + 1, amount / BASE);
}

Big big_from(int small)
{
    Big n = {1, {0}};
    add_at(&n, 0, small);
    return n;
}

Big big_mul(Big a, Big b)
{
    Big product = big_from(0);
    for (int i = 0; i < a.used; i++)
        for (int j = 0; j < b.used; j++)
            add_at(&product, i + j, a.limb[i] * b.limb[j]);
    return product;
}
