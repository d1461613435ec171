#include <string.h>
#include "sort.h"

#define AT(i) ((char *)base + (i) * width)
#define SWAP(i, j)                    \
    do {                              \
        char tmp[width];              \
        memcpy(tmp, AT(i), width);    \
        memmove(AT(i), AT(j), width); \
        memcpy(AT(j), tmp, width);    \
        swap_count++;                 \
    } while (0)

unsigned long swap_count;

void quick(void *base, size_t n, size_t width, int cmp(const void *, const void *))
{
    register size_t i, wall = 0;

    if (n < 2) return;
    SWAP(0, n / 2);
    for (i = 1; i < n; i++) {
        if (cmp(AT(i), AT(0)) < 0) {
            wall++;
            SWAP(wall, i);
        }
    }
    SWAP(0, wall);
    quick(base, wall, width, cmp);
    quick(AT(wall + 1), n - wall - 1, width, cmp);
}
