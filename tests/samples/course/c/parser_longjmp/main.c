/* A checker for nested lists such as [1,[2,3],[]]. Errors unwind with longjmp. */
#include <ctype.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static jmp_buf on_error;
static char line[80];
static char *cursor;
static int errors;

static long list(void);

static _Noreturn void fail(const char *wanted) {
    printf("column %d: expected %s\n", (int)(cursor - line) + 1, wanted);
    longjmp(on_error, 1);
}

static long item(void) {
    if (*cursor == '[') return list();
    if (isdigit((unsigned char)*cursor)) return strtol(cursor, &cursor, 10);
    fail("a number or a list");
}

static long list(void) {
    long sum = 0;
    if (*++cursor == ']') goto close;
again:
    sum += item();
    if (*cursor == ',') {
        cursor++;
        goto again;
    }
    if (*cursor != ']') fail("a comma or a bracket");
close:
    cursor++;
    return sum;
}

int main(void) {
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        cursor = line;
        printf("%-22s", line);
        if (setjmp(on_error) == 0)
            printf("sum %ld\n", item());
        else
            errors++;
    }
    return errors ? 3 : 0;
}
