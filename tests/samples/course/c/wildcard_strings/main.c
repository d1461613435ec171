#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* '*' matches any run of characters and '?' matches exactly one. */
bool match(const char *p, const char *s) {
    switch (*p) {
    case '\0':
        return *s == '\0';
    case '*':
        return match(p + 1, s) || (*s && match(p, s + 1));
    default:
        if (*p != *s) break;
        __attribute__((fallthrough));
    case '?':
        return *s && match(p + 1, s + 1);
    }
    return false;
}

/* The buffer is not terminated, so it is written with an explicit length. */
int anagrams(char word[static 1], size_t fixed, size_t length) {
    if (fixed == length) {
        if (write(STDOUT_FILENO, word, length) < 0) return 0;
        return write(STDOUT_FILENO, "\n", 1) == 1;
    }
    int count = 0;
    for (char *c = word + fixed, first = *c; c != word + length; c++) {
        word[fixed] = *c, *c = first;
        count += anagrams(word, fixed + 1, length);
        *c = word[fixed], word[fixed] = first;
    }
    return count;
}

int main(void) {
    char names[] = "lab1.c notes.txt lab12.c lab2.h a.out";
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " "))
        printf("%-10s %d %d\n", name, match("lab*.?", name), match("*t*t", name));
    fflush(stdout);
    char letters[3] = {'t', 'e', 'a'};
    printf("%d anagrams\n", anagrams(letters, 0, sizeof letters));
    return 0;
}
