/* Values as text. */

enum { VALUE_ROOM = 400 };

static __thread unsigned long value_start;
/* Where a crash goes on, while a value is being described. */
static __thread sigjmp_buf *recovery;

#ifdef __ELF__
#ifdef __cplusplus
extern "C"
#endif
    int
    __asan_address_is_poisoned(const volatile void *address) __attribute__((weak));
#endif

/* Whether AddressSanitizer, if the program has it, would object to reading this byte. */
static int is_poisoned(const void *address) {
    typedef int (*test)(const volatile void *);
#ifdef __ELF__
    test sanitizer = __asan_address_is_poisoned;
#else
    test sanitizer = (test)dlsym(RTLD_DEFAULT, "__asan_address_is_poisoned");
#endif
    return sanitizer && sanitizer(address);
}

/* The kernel tries the address for us, and fails where we would crash. A sanitizer watches the
   library's own pwrite. */
static int is_in_memory(const char *address) {
    int program_errno = errno;
#if defined(__linux__) && defined(__LP64__)
    int is_copied = syscall(SYS_pwrite64, log_file, address, 1UL, log_size - 1) == 1;
#else
    int is_copied = pwrite(log_file, address, 1, log_size - 1) == 1;
#endif
    errno = program_errno;
    return is_copied;
}

void htrace_next_value(void) {
    put_letter('\t');
    value_start = record_length;
}

int htrace_has_room(void) { return record_length - value_start < VALUE_ROOM; }

static void put_escaped(char letter, char quote) {
    char octal[8];
    if (letter == '\n') {
        htrace_put("\\n");
    } else if (letter == '\t') {
        htrace_put("\\t");
    } else if (letter == '\r') {
        htrace_put("\\r");
    } else if ((unsigned char)letter < ' ' || (letter & 0x80 && quote == '\'')) {
        snprintf(octal, sizeof octal, "\\%o", (unsigned char)letter);
        htrace_put(octal);
    } else {
        if (quote && (letter == quote || letter == '\\')) {
            put_letter('\\');
        }
        put_letter(letter);
    }
}

void htrace_text(const char *text, unsigned long length, char quote) {
    unsigned long index;
    if (quote) {
        put_letter(quote);
    }
    for (index = 0; index < length && index < 2 * VALUE_ROOM; index++) {
        put_escaped(text[index], quote);
    }
    if (quote) {
        put_letter(quote);
    }
}

void htrace_object(const char *name, unsigned long length, const char *suffix,
                   const volatile void *address) {
    put_letter('\1');
    htrace_text(name, length, 0);
    htrace_put(suffix);
    put_letter('\2');
    put_number((unsigned long)address);
    put_letter('\1');
}

/* Gives false, and puts nothing, if the text does not end within memory that may be read. */
static int put_string(const char *text) {
    unsigned long length;
    for (length = 0; length < 2 * VALUE_ROOM; length++) {
        const char *letter = text + length;
        int starts_page = length == 0 || (unsigned long)letter % PAGE == 0;
        if ((starts_page && !is_in_memory(letter)) || is_poisoned(letter)) {
            return 0;
        }
        if (!*letter) {
            break;
        }
    }
    htrace_text(text, length, '"');
    return 1;
}

union scalar {
    signed char one_byte;
    short two_bytes;
    int four_bytes;
    long long eight_bytes;
    float single;
    double twice;
    long double extended;
    const char *pointer;
};

static void put_integer(const union scalar *as, unsigned long size, int is_signed) {
    long long whole = size == 1   ? as->one_byte
                      : size == 2 ? as->two_bytes
                      : size == 4 ? as->four_bytes
                                  : as->eight_bytes;
    unsigned long long bits = whole;
    if (is_signed && whole < 0) {
        put_letter('-');
        bits = -bits;
    } else if (size < 8) {
        bits &= (1ULL << 8 * size) - 1;
    }
    put_number(bits);
}

static void put_real(const union scalar *as, unsigned long size) {
    char text[64];
    long double real = size == 4 ? as->single : size == 8 ? as->twice : as->extended;
    snprintf(text, sizeof text, "%.*Lg", size == 4 ? 7 : 15, real);
    htrace_put(text);
}

void htrace_value(enum htrace_kind kind, const char *type, const volatile void *value,
                  unsigned long size) {
    union scalar as;
    as.eight_bytes = 0;
    copy((char *)&as, (const char *)value, size < sizeof as ? size : sizeof as);
    if (kind == HTRACE_BOOL) {
        htrace_put(as.one_byte ? "true" : "false");
    } else if (kind == HTRACE_CHAR) {
        htrace_text((char *)&as, 1, '\'');
    } else if (kind == HTRACE_SIGNED || kind == HTRACE_UNSIGNED) {
        put_integer(&as, size, kind == HTRACE_SIGNED);
    } else if (kind == HTRACE_REAL) {
        put_real(&as, size);
    } else if (kind == HTRACE_OTHER) {
        htrace_put(type);
        htrace_put("(...)");
    } else if (!as.pointer) {
        htrace_put("NULL");
    } else if (kind == HTRACE_POINTER || !put_string(as.pointer)) {
        htrace_object(type, span_to(0, type), "", as.pointer);
    }
}

void htrace_guarded(void (*put)(const void *), const void *value) {
    sigjmp_buf here;
    if (is_poisoned(value)) {
        htrace_put("…");
        return;
    }
    if (sigsetjmp(here, 0) == 0) {
        recovery = &here;
        put(value);
    } else {
        record_length = value_start;
        htrace_put("…");
    }
    recovery = 0;
}
