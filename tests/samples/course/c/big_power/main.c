#include <stdio.h>
#include "bignum.h"

/* Squares repeatedly. The structs are passed and returned by value. */
Big power(Big base, unsigned exponent)
{
    if (exponent == 0)
        return big_from(1);
    const Big half = power(big_mul(base, base), exponent / 2);
    return exponent % 2 ? big_mul(base, half) : half;
}

int main(void)
{
    for (unsigned e = 25; e <= 100; e *= 2) {
        Big result = power(big_from(7), e);
        printf("7^%u = ", e);
        big_print(&result, 0);
        printf("\n");
    }
    return 0;
}
