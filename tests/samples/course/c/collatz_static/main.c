#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define CACHE 256
#define VERBOSE 1

#if VERBOSE
#define LOG(...) (printf("[%s] ", __func__), printf(__VA_ARGS__))
#else
#define LOG(...) ((void)0)
#endif

static unsigned long hits;

static uint16_t steps(uint64_t n) {
    static uint16_t cache[CACHE];
    static uint64_t highest = 1000;

    if (n > highest) {
        highest = n;
        LOG("new high point %" PRIu64 "\n", n);
    }
    if (n == 1) return 0;
    if (n < CACHE && cache[n]) return hits++, cache[n];
#ifdef SHORTCUT
    uint16_t count = n % 2 ? 2 + steps((3 * n + 1) / 2) : 1 + steps(n / 2);
#else
    uint16_t count = 1 + steps(n % 2 ? 3 * n + 1 : n / 2);
#endif
    if (n < CACHE) cache[n] = count;
    return count;
}

static void report(void) {
    LOG("%lu cache hits, and 97 takes ", hits);
    printf("%d steps\n", steps(97));
}

int main(void) {
    int best = 0;
    atexit(report);
    for (int n = 1; n < 60; n++) {
        int s = steps(n);
        if (s > best) LOG("%d takes %d steps\n", n, best = s);
    }
    exit(0);
}
