#include <stdio.h>
#include <string.h>

#include "heapsort.h"

#define NUMBER_LESS(a, b) ((a) < (b))
#define TEXT_LESS(a, b) (strcmp((a), (b)) < 0)

typedef const char *text;

DEFINE_HEAPSORT(double, NUMBER_LESS)
DEFINE_HEAPSORT(text, TEXT_LESS)

#define heap_sort(a, n) _Generic((a)[0], double: sort_double, text: sort_text)(a, n)

int main(void) {
    double rainfall[] = {12.5, 3.25, 48.0, 0.5, 19.75, 7.0, 31.5};
    text trees[] = {"oak", "ash", "yew", "elm", "birch", "rowan", "alder"};

    heap_sort(rainfall, 7);
    heap_sort(trees, 7);
    for (int i = 0; i < 7; i++) printf("%6.2f  %s\n", rainfall[i], trees[i]);
    return 0;
}
