#include <stdio.h>
#include <string.h>
#include "lib/sort.h"

typedef struct { char code[8]; unsigned credits : 4; float mean; } Module;

static int by_int(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int by_code(const void *a, const void *b)
{
    return strcmp(((const Module *)a)->code, ((const Module *)b)->code);
}

int main(void)
{
    int marks[] = {67, 45, 88, 52, 91, 45, 73, 38, 60};
    Module modules[] = {{"MA101", 10, 58.5f}, {"CS102", 15, 64.25f}, {"PH110", 5, 61.0f},
                        {"CS101", 15, 70.75f}};

    SORT(marks, by_int);
    SORT(modules, by_code);
    for (size_t i = 0; i < LENGTH(marks); i++) printf("%d ", marks[i]);
    puts("");
    for (Module *m = modules; m < modules + LENGTH(modules); m++)
        printf("%s %2d %.2f\n", m->code, m->credits, m->mean);
    printf("%lu swaps\n", swap_count);
    return 0;
}
