/* The same output, from lines formatted once and copied into a pipe-sized buffer. Usage: tuned DISKS */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DISKS = 64, LINE_SIZE = 48, BUFFER_SIZE = 64 * 1024 };

static struct {
    char text[LINE_SIZE];
    size_t length;
} lines[MAX_DISKS + 1][3][3];
static char buffer[BUFFER_SIZE];
static size_t used;

static void flush(void) {
    if (fwrite(buffer, 1, used, stdout) != used) exit(1);
    used = 0;
}

static void hanoi(int n, int from, int to, int aux) {
    if (n == 0) return;
    hanoi(n - 1, from, aux, to);
    if (used + LINE_SIZE > BUFFER_SIZE) flush();
    /* A copy of fixed size needs no call; the next line overwrites the excess. */
    memcpy(buffer + used, lines[n][from][to].text, LINE_SIZE);
    used += lines[n][from][to].length;
    hanoi(n - 1, aux, to, from);
}

int main(int argc, char **argv) {
    int disks = argc == 2 ? atoi(argv[1]) : -1;
    if (disks < 0 || disks > MAX_DISKS) return 2;
    for (int n = 1; n <= disks; n++)
        for (int from = 0; from < 3; from++)
            for (int to = 0; to < 3; to++)
                lines[n][from][to].length = (size_t)snprintf(lines[n][from][to].text, LINE_SIZE,
                    "Move disk %d from rod %c to rod %c\n", n, 'A' + from, 'A' + to);
    setvbuf(stdout, NULL, _IONBF, 0);
    hanoi(disks, 0, 2, 1);
    flush();
    return 0;
}
