#include <stdio.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

Node *reverse(Node *head) {
    if (head->next == NULL) return head;
    Node *rest = reverse(head->next);
    head->next->next = head;
    head->next = NULL;
    return rest;
}

int main(void) {
    Node nodes[] = {{10, NULL}, {20, NULL}, {30, NULL}, {40, NULL}};
    for (int i = 0; i < 3; i++) nodes[i].next = &nodes[i + 1];
    printf("%d\n", reverse(&nodes[0])->value);
    return 0;
}
