/* The program of the textbooks: one printf for each move. Usage: textbook DISKS */
#include <stdio.h>
#include <stdlib.h>

static void hanoi(int n, char from, char to, char aux) {
    if (n == 0) return;
    hanoi(n - 1, from, aux, to);
    printf("Move disk %d from rod %c to rod %c\n", n, from, to);
    hanoi(n - 1, aux, to, from);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    hanoi(atoi(argv[1]), 'A', 'C', 'B');
    return 0;
}
