#ifndef LIST_H
#define LIST_H

#include <stdbool.h>
#include <stddef.h>

/* A sorted list. Its representation is hidden in list.c. */
typedef struct node *List;
typedef bool (*Predicate)(int);

void list_insert(List *list, int value);
List list_remove_if(List list, Predicate test);
void list_each(List list, void (*visit)(int));
size_t list_free(List list);

#endif
