#include <stdio.h>

#include "list.h"

static bool is_odd(int x) { return x & 1; }
static void print_item(int x) { printf(" %d", x); }

int main(void) {
    const int values[] = {31, 4, 15, 92, 6, 53, 58, 9};
    List list = NULL;

    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        list_insert(&list, values[i]);
    list_each(list, print_item);
    list = list_remove_if(list, &is_odd);
    printf("\nwithout odd numbers:");
    list_each(list, print_item);
    printf("\nfreed %zu nodes\n", list_free(list));
    return 0;
}
