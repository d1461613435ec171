#include <stdio.h>

void hanoi(int n, char from, char to, char aux) {
    if (n > 1) hanoi(n - 1, from, aux, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    if (n > 1) hanoi(n - 1, aux, to, from);
}

int main(void) {
    hanoi(3, 'A', 'C', 'B');
    return 0;
}
