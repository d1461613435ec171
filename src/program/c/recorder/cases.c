/* The generated values of the case that is running. docs/recorders.md describes their file. */

enum { CASE_MEMORY = 1 << 28, CASE_GAP = 64 };

/* The running case, the one after it, and the end of the file. */
static const char *this_case, *next_case, *cases_end;

static void read_cases(const char *path) {
    int file = open_own(path, O_RDONLY);
    long size = lseek(file, 0, SEEK_END);
    void *text = mmap(0, size, PROT_READ, MAP_PRIVATE, file, 0);
    syscall(SYS_close, file);
    next_case = text == MAP_FAILED ? 0 : (const char *)text;
    cases_end = next_case ? next_case + size : 0;
}

/* The number of the case's expression stands before its first slot. */
static const char *case_field(int slot) {
    const char *field = this_case;
    for (; slot >= 0; slot--) {
        field += span_to('\t', field) + 1;
    }
    return field;
}

/* Moves the cursor past the number, and past a space after it. */
static long long take_case_number(const char **cursor) {
    int is_negative = **cursor == '-';
    unsigned long long size = 0;
    for (*cursor += is_negative; **cursor >= '0' && **cursor <= '9'; ++*cursor) {
        size = 10 * size + (**cursor - '0');
    }
    *cursor += **cursor == ' ';
    return (long long)(is_negative ? 0 - size : size);
}

/* Junk lies on both sides of a block, since zeros would hide an index that is out of range from a sum.
   Its sign changes with the length, so that it shows in a maximum and in a minimum. */
static char *case_memory(unsigned long length, unsigned long item_size) {
    static char *unused;
    char *block = (unused ? unused : (char *)new_pages(CASE_MEMORY)) + CASE_GAP;
    unsigned long size = length * item_size, index;
    for (index = 0; index < CASE_GAP; index++) {
        (block - CASE_GAP)[index] = block[size + index] = (char)(length % 2 ? 0x5a : 0xda);
    }
    unused = block + (size / CASE_GAP + 2) * CASE_GAP;
    return (char *)noted_as_given(block, size);
}

long long htrace_case_integer(int slot) {
    const char *field = case_field(slot);
    return take_case_number(&field);
}

char *htrace_case_text(int slot) {
    const char *field = case_field(slot);
    unsigned long length = span_to('\t', field);
    char *text = case_memory(length + 1, 1);
    copy(text, field, length);
    return text;
}

unsigned long htrace_case_length(int slot) {
    const char *cursor = case_field(slot);
    unsigned long length = 0;
    for (; *cursor && *cursor != '\t'; length++) {
        take_case_number(&cursor);
    }
    return length;
}

long long *htrace_case_items(int slot) {
    const char *cursor = case_field(slot);
    unsigned long length = htrace_case_length(slot), index;
    long long *items = (long long *)case_memory(length, sizeof *items);
    for (index = 0; index < length; index++) {
        items[index] = take_case_number(&cursor);
    }
    return items;
}

/* C has no empty array, so an empty list gets one cell. */
void *htrace_case_array(int slot, unsigned long item_size) {
    unsigned long length = htrace_case_length(slot);
    return case_memory(length ? length : 1, item_size);
}
