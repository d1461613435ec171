#ifndef SORT_H_INCLUDED
#define SORT_H_INCLUDED
#include <stddef.h>

#define LENGTH(a) (sizeof(a) / sizeof((a)[0]))
#define SORT(a, cmp) quick((a), LENGTH(a), sizeof((a)[0]), (cmp))

extern unsigned long swap_count;
void quick(void *base, size_t n, size_t width, int cmp(const void *, const void *));

#endif /* SORT_H_INCLUDED */
