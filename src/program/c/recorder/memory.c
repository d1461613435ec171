/* Memory of our own, and finding out whether the program's may be read. */

enum { PAGE = 4096 };

#ifdef __ELF__
#ifdef __cplusplus
extern "C"
#endif
    int
    __asan_address_is_poisoned(const volatile void *address) __attribute__((weak));
#endif

/* Where a crash goes on, while a value is being described. */
static __thread sigjmp_buf *recovery;

/* Only the pages that are used take room. */
static void *new_pages(unsigned long size) {
    int program_errno = errno;
    void *pages =
        mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    errno = program_errno;
    return pages == MAP_FAILED ? 0 : pages;
}

static void copy(void *to, const void *from, unsigned long size) {
    char *target = (char *)to;
    const char *source = (const char *)from;
    while (size--) {
        *target++ = *source++;
    }
}

static int are_same_bytes(const char *one, const char *other, unsigned long size) {
    while (size && *one++ == *other++) {
        size--;
    }
    return !size;
}

static int are_zeros(const char *bytes, unsigned long size) {
    while (size && !*bytes++) {
        size--;
    }
    return !size;
}

/* How much of a text comes before a letter, or before its end. */
static unsigned long span_to(char letter, const char *text) {
    const char *end = text;
    while (*end && *end != letter) {
        end++;
    }
    return end - text;
}

static int begins_with(const char *text, const char *start) {
    return are_same_bytes(text, start, span_to(0, start));
}

static int is_same_text(const char *one, const char *other) {
    return are_same_bytes(one, other, span_to(0, other) + 1);
}

static unsigned long long mixed(unsigned long long digest, unsigned long long number) {
    digest = (digest ^ number) * 0x9e3779b97f4a7c15ULL;
    return digest ^ digest >> 29;
}

static unsigned long long digest_of(const char *bytes, unsigned long size) {
    unsigned long long digest = 1;
    while (size--) {
        digest = mixed(digest, (unsigned char)*bytes++);
    }
    return digest;
}

/* Whether AddressSanitizer, if the program has it, would object to reading this byte. */
static int is_poisoned(const volatile void *address) {
    typedef int (*test)(const volatile void *);
#ifdef __ELF__
    test sanitizer = __asan_address_is_poisoned;
#else
    static test sanitizer;
    static char has_looked;
    sanitizer = has_looked ? sanitizer : (test)dlsym(RTLD_DEFAULT, "__asan_address_is_poisoned");
    has_looked = 1;
#endif
    return sanitizer && sanitizer(address);
}

/* Gives false if the work has touched memory that is not the program's. */
static int survives(void (*work)(void *), void *context) {
    sigjmp_buf here, *outer = recovery;
    if (sigsetjmp(here, 0) != 0) {
        recovery = outer;
        return 0;
    }
    recovery = &here;
    work(context);
    recovery = outer;
    return 1;
}

/* Pieces whose sizes are powers of two. The caller holds the lock on the blocks. */
enum { PIECE_SIZES = 18, POOL_BYTES = 1 << 20 };
static void *spare_pieces[PIECE_SIZES];

static int piece_class(unsigned long size) {
    int power = 4;
    while (1UL << power < size) {
        power++;
    }
    return power;
}

static void *take_piece(unsigned long size) {
    static char *pool, *pool_end;
    int power = piece_class(size);
    void *piece = spare_pieces[power];
    if (piece) {
        spare_pieces[power] = *(void **)piece;
        return piece;
    }
    if (pool_end - pool < 1L << power) {
        pool = (char *)new_pages(POOL_BYTES);
        pool_end = pool ? pool + POOL_BYTES : 0;
    }
    piece = pool;
    pool += pool ? 1L << power : 0;
    return piece;
}

static void give_back_piece(void *piece, unsigned long size) {
    if (piece) {
        *(void **)piece = spare_pieces[piece_class(size)];
        spare_pieces[piece_class(size)] = piece;
    }
}
