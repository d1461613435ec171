#include "list.h"

#include <assert.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

void list_insert(List *list, int value) {
    if (*list != NULL && (*list)->value < value) {
        list_insert(&(*list)->next, value);
        return;
    }
    List fresh = malloc(sizeof *fresh);
    assert(fresh != NULL);
    *fresh = (struct node){.value = value, .next = *list};
    *list = fresh;
}

List list_remove_if(List list, Predicate test) {
    if (!list) return NULL;
    List rest = list->next = list_remove_if(list->next, test);
    if (!test(list->value)) return list;
    free(list);
    return rest;
}

void list_each(List list, void (*visit)(int)) {
    if (list) {
        (*visit)(list->value);
        list_each(list->next, visit);
    }
}

size_t list_free(List list) {
    if (!list) return 0;
    List next = list->next;
    free(list);
    return 1 + list_free(next);
}
