/* Putting a record together, and writing it to the log. */

enum { RECORD_ROOM = 1 << 20, SPARE_ROOM = 16384, DIGITS_ROOM = 24 };
/* Far from the numbers that the program's own files get. */
enum { FIRST_OWN_DESCRIPTOR = 100 };

static char *log_memory;
static unsigned long log_size, log_used;
static int log_file, output_file, output_pipe;

static __thread char *record;
static __thread unsigned long record_length, thread_number;
static __thread long stored_output, printed;
/* From the first piece of a record until it is sent. */
static __thread int is_busy;

static int own_copy(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR);
}

static int open_own(const char *path, int mode) {
    int opened = openat(AT_FDCWD, path, mode);
    int own = own_copy(opened);
    syscall(SYS_close, opened);
    return own;
}

static void open_log(const char *log_path, const char *output_path) {
    void *memory;
    log_file = open_own(log_path, O_RDWR);
    output_file = open_own(output_path, O_RDONLY);
    output_pipe = own_copy(STDOUT_FILENO);
    if (ftruncate(log_file, log_size) == 0) {
        memory = mmap(0, log_size, PROT_READ | PROT_WRITE, MAP_SHARED, log_file, 0);
        log_memory = memory == MAP_FAILED ? 0 : (char *)memory;
    }
}

/* Finds how much the program has printed: what is in the file, and what still waits for it. */
static void measure_output(void) {
    int program_errno = errno;
    int waiting = 0;
    long stored_before;
    fflush(stdout);
    do {
        stored_before = stored_output;
        ioctl(output_pipe, FIONREAD, &waiting);
        stored_output = lseek(output_file, 0, SEEK_END);
    } while (stored_output != stored_before);
    printed = stored_output < 0 ? 0 : stored_output + waiting;
    errno = program_errno;
}

static void put_letter(char letter) {
    if (record_length < RECORD_ROOM - 1) {
        record[record_length++] = letter;
    }
}

static void put(const char *text) {
    while (*text) {
        put_letter(*text++);
    }
}

/* Whether one more cell fits. */
static int record_has_room(void) { return record_length < RECORD_ROOM - SPARE_ROOM; }

/* Every call logs several numbers, and printf would take most of the run's time. */
static void put_number(unsigned long long number) {
    char digits[DIGITS_ROOM];
    char *first = digits + DIGITS_ROOM - 1;
    *first = 0;
    do {
        *--first = '0' + number % 10;
        number /= 10;
    } while (number);
    put(first);
}

static void put_field(unsigned long long number) {
    put_letter('\t');
    put_number(number);
}

/* Starts a record that need not know where the output stands. */
static void begin_unmeasured(const char *kind) {
    is_busy = 1;
    record = record ? record : (char *)new_pages(RECORD_ROOM);
    record_length = 0;
    put_number(thread_number);
    put_field(printed);
    put_letter('\t');
    put(kind);
}

static void begin(const char *kind) {
    is_busy = 1;
    measure_output();
    begin_unmeasured(kind);
}

static void send_record(void) {
    unsigned long start;
    record[record_length++] = '\n';
    if (log_memory) {
        start = __atomic_fetch_add(&log_used, record_length, __ATOMIC_RELAXED);
        /* The last page stays free, for trying addresses. */
        if (start + record_length >= log_size - PAGE) {
            _exit(1);
        }
        copy(log_memory + start, record, record_length);
    }
    is_busy = 0;
}
