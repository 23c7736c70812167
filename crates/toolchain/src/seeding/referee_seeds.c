/* Linked into a program in C, C++ or Rust. The linker's --wrap sends its calls of NAME to __wrap_NAME.
 *
 * Random bytes, the process id and the first reading of a clock follow from REFEREE_MOVE_SEED. A clock then runs
 * at its true speed, and a deadline is shifted back before anything waits for it. Without the variable, every
 * call goes to the C library as it is.
 *
 * mod.rs finds the names for --wrap here: each is in a line that starts with a WRAP macro, or with a type and __wrap_. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* Declares the C library's function as __real_NAME, and begins ours. */
#define WRAP(type, name, parameters) \
    type __real_##name parameters;   \
    type __wrap_##name parameters

/* ---- The seed */

/* Each use has numbers of its own, so that their order does not matter. */
enum use { WALL_SECOND, WALL_FRACTION, STEADY_START, PROCESS_ID, FIRST_RANDOM_NUMBER };

static int has_seed;
static uint64_t seed;
static uint64_t numbers_drawn;

/* It runs before the program's own constructors. */
__attribute__((constructor(101))) static void read_seed(void) {
    const char *text = getenv("REFEREE_MOVE_SEED");
    has_seed = text != NULL;
    for (; text && *text; text++) seed = 10 * seed + (uint64_t)(*text - '0');
}

/* SplitMix64. */
static uint64_t number_for(uint64_t use) {
    uint64_t z = seed + (use + 1) * 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static uint64_t next_number(void) {
    return number_for(FIRST_RANDOM_NUMBER + __atomic_fetch_add(&numbers_drawn, 1, __ATOMIC_RELAXED));
}

/* Replaces the bytes that the system gave, and returns their count. */
static ssize_t replace_bytes(void *bytes, ssize_t count) {
    for (ssize_t done = 0; has_seed && done < count; done += 8) {
        uint64_t number = next_number();
        memcpy((char *)bytes + done, &number, count - done < 8 ? (size_t)(count - done) : 8);
    }
    return count;
}

/* ---- Clocks */

#define SECOND INT64_C(1000000000)
/* The wall clock starts in the years 2004 to 2021, so a time on it is told from a true one, and from one on the
 * steady clock, by its size. */
#define EARLIEST_WALL_SECOND (INT64_C(1) << 30)
#define WALL_SECONDS (INT64_C(1) << 29)
#define LATEST_WALL_DEADLINE (EARLIEST_WALL_SECOND + WALL_SECONDS + (INT64_C(1) << 26))

/* In nanoseconds. Each is 0 until its clock is first read. */
static int64_t wall_shift, steady_shift;

static int64_t nanoseconds(struct timespec time) { return time.tv_sec * SECOND + time.tv_nsec; }

static struct timespec timespec_of(int64_t nanoseconds) {
    return (struct timespec){.tv_sec = nanoseconds / SECOND, .tv_nsec = nanoseconds % SECOND};
}

/* It is a tenth of a second or more from a whole one. So time() stays the same while a program seeds its
 * generators, and waiting for the next second takes less than a move's usual limit. */
static int64_t first_wall_reading(void) {
    int64_t second = EARLIEST_WALL_SECOND + (int64_t)(number_for(WALL_SECOND) % WALL_SECONDS);
    return second * SECOND + SECOND / 10 + (int64_t)(number_for(WALL_FRACTION) % (SECOND * 8 / 10));
}

/* It is small, since programs keep it in an int of milliseconds or in a float. */
static int64_t first_steady_reading(void) {
    return 1000 * SECOND + (int64_t)(number_for(STEADY_START) % (1000 * SECOND));
}

static void shift_reading(struct timespec *time, int64_t *shift, int64_t first_reading) {
    int64_t current = 0, wanted = first_reading - nanoseconds(*time);
    if (__atomic_compare_exchange_n(shift, &current, wanted, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) current = wanted;
    *time = timespec_of(nanoseconds(*time) + current);
}

/* A shared library calls the C library directly. Its steady times would look like ours, so they are not shifted. */
static int has_shared_libraries(void) { return getauxval(AT_BASE) != 0; }

WRAP(int, clock_gettime, (clockid_t clock, struct timespec *time)) {
    int status = __real_clock_gettime(clock, time);
    if (status != 0 || !has_seed) return status;
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) {
        shift_reading(time, &wall_shift, first_wall_reading());
    } else if ((clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE) && (steady_shift || !has_shared_libraries())) {
        shift_reading(time, &steady_shift, first_steady_reading());
    }
    return 0;
}

static struct timespec wall_time(void) {
    struct timespec now;
    __wrap_clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

WRAP(time_t, time, (time_t *copy)) {
    time_t now = wall_time().tv_sec;
    if (copy) *copy = now;
    return now;
}

WRAP(int, gettimeofday, (struct timeval *time, void *zone)) {
    struct timespec now = wall_time();
    if (time) *time = (struct timeval){.tv_sec = now.tv_sec, .tv_usec = now.tv_nsec / 1000};
    return zone ? __real_gettimeofday(NULL, zone) : 0;
}

WRAP(int, timespec_get, (struct timespec *time, int base)) {
    if (base != TIME_UTC) return __real_timespec_get(time, base);
    *time = wall_time();
    return base;
}

/* std::chrono::system_clock::now() of libstdc++, which may be a shared library. */
int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv(void) { return nanoseconds(wall_time()); }

/* ---- Deadlines */

/* The deadline on the true clock, in `copy` if it differs. */
static const struct timespec *unshifted(const struct timespec *deadline, struct timespec *copy) {
    if (!deadline || deadline->tv_sec <= 0 || deadline->tv_sec > LATEST_WALL_DEADLINE) return deadline;
    if (deadline->tv_nsec < 0 || deadline->tv_nsec >= SECOND) return deadline;
    int64_t shift = deadline->tv_sec > EARLIEST_WALL_SECOND / 2 ? wall_shift : steady_shift;
    *copy = timespec_of(nanoseconds(*deadline) > shift ? nanoseconds(*deadline) - shift : 1);
    return copy;
}

#define UNSHIFTED(deadline) unshifted(deadline, &(struct timespec){0})
#define WRAP_TIMED(name, type) \
    WRAP(int, name, (type it, const struct timespec *end)) { return __real_##name(it, UNSHIFTED(end)); }
#define WRAP_TIMED_2(name, type, second_type)                                   \
    WRAP(int, name, (type it, second_type second, const struct timespec *end)) { \
        return __real_##name(it, second, UNSHIFTED(end));                       \
    }

WRAP_TIMED(sem_timedwait, sem_t *)
WRAP_TIMED(pthread_mutex_timedlock, pthread_mutex_t *)
WRAP_TIMED(pthread_rwlock_timedrdlock, pthread_rwlock_t *)
WRAP_TIMED(pthread_rwlock_timedwrlock, pthread_rwlock_t *)
WRAP_TIMED_2(pthread_cond_timedwait, pthread_cond_t *, pthread_mutex_t *)
WRAP_TIMED_2(pthread_timedjoin_np, pthread_t, void **)

#if __GLIBC__ > 2 || __GLIBC_MINOR__ >= 30
WRAP_TIMED(mtx_timedlock, void *)
WRAP_TIMED_2(cnd_timedwait, void *, void *)
WRAP_TIMED_2(sem_clockwait, sem_t *, clockid_t)
WRAP_TIMED_2(pthread_mutex_clocklock, pthread_mutex_t *, clockid_t)
WRAP_TIMED_2(pthread_rwlock_clockrdlock, pthread_rwlock_t *, clockid_t)
WRAP_TIMED_2(pthread_rwlock_clockwrlock, pthread_rwlock_t *, clockid_t)

WRAP(int, pthread_cond_clockwait, (pthread_cond_t *it, pthread_mutex_t *lock, clockid_t clock, const struct timespec *end)) {
    return __real_pthread_cond_clockwait(it, lock, clock, UNSHIFTED(end));
}
#endif

WRAP(int, clock_nanosleep, (clockid_t clock, int flags, const struct timespec *end, struct timespec *left)) {
    int is_shifted = flags & TIMER_ABSTIME && (clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC);
    return __real_clock_nanosleep(clock, flags, is_shifted ? UNSHIFTED(end) : end, left);
}

/* Both functions take their first flag for "this is a deadline". */
#define WRAP_TIMER(name, type)                                                                    \
    WRAP(int, name, (type timer, int flags, const struct itimerspec *given, struct itimerspec *old)) { \
        if (!given || !(flags & TIMER_ABSTIME)) return __real_##name(timer, flags, given, old);   \
        struct itimerspec times = {given->it_interval, *UNSHIFTED(&given->it_value)};             \
        return __real_##name(timer, flags, &times, old);                                          \
    }

WRAP_TIMER(timer_settime, timer_t)
WRAP_TIMER(timerfd_settime, int)

/* The standard libraries of C++ and Rust wait, and get random bytes, through this. */
WRAP(long, syscall, (long call, long a, long b, long c, long d, long e, long f)) {
    struct timespec copy;
    if (call == SYS_clock_gettime) return __wrap_clock_gettime((clockid_t)a, (struct timespec *)b);
    if (call == SYS_futex && ((int)b & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET) {
        d = (long)unshifted((const struct timespec *)d, &copy);
    }
    long result = __real_syscall(call, a, b, c, d, e, f);
    return call == SYS_getrandom ? replace_bytes((void *)a, result) : result;
}

/* How std::future waits for the wall clock in libstdc++, which may be a shared library. False means a timeout. */
_Bool __wrap__ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE(
    void *self, unsigned *word, unsigned value, _Bool has_deadline, long second, long nanosecond) {
    (void)self;
    struct timespec end = {.tv_sec = second, .tv_nsec = nanosecond};
    if (has_deadline && second < 0) return 0;
    long operation = FUTEX_WAIT_BITSET | FUTEX_CLOCK_REALTIME, deadline = has_deadline ? (long)&end : 0;
    return __wrap_syscall(SYS_futex, (long)word, operation, value, deadline, 0, FUTEX_BITSET_MATCH_ANY) == 0 ||
           errno != ETIMEDOUT;
}

/* ---- The process id */

/* Linux gives no process an id from here on. */
#define PROCESS_IDS (1 << 22)

WRAP(pid_t, getpid, (void)) {
    return has_seed ? PROCESS_IDS + (pid_t)(number_for(PROCESS_ID) % PROCESS_IDS) : __real_getpid();
}

static pid_t true_id(pid_t id) { return id == __wrap_getpid() ? __real_getpid() : id; }

WRAP(int, kill, (pid_t id, int signal)) { return __real_kill(true_id(id), signal); }

WRAP(int, sigqueue, (pid_t id, int signal, union sigval value)) { return __real_sigqueue(true_id(id), signal, value); }

WRAP(int, sched_getaffinity, (pid_t id, size_t size, void *set)) { return __real_sched_getaffinity(true_id(id), size, set); }

WRAP(int, getpriority, (int kind, pid_t id)) { return __real_getpriority(kind, true_id(id)); }

WRAP(int, clock_getcpuclockid, (pid_t id, clockid_t *clock)) { return __real_clock_getcpuclockid(true_id(id), clock); }

/* ---- Random bytes */

WRAP(ssize_t, getrandom, (void *bytes, size_t count, unsigned flags)) {
    return __wrap_syscall(SYS_getrandom, (long)bytes, (long)count, flags, 0, 0, 0);
}

WRAP(int, getentropy, (void *bytes, size_t count)) { return __wrap_getrandom(bytes, count, 0) < 0 ? -1 : 0; }

WRAP(void, arc4random_buf, (void *bytes, size_t count)) { __wrap_getrandom(bytes, count, 0); }

WRAP(uint32_t, arc4random, (void)) {
    uint32_t number = (uint32_t)next_number();
    if (!has_seed) __wrap_getrandom(&number, sizeof number, 0);
    return number;
}

WRAP(uint32_t, arc4random_uniform, (uint32_t limit)) { return (uint32_t)((uint64_t)__wrap_arc4random() * limit >> 32); }

/* The call of a std::random_device, in libstdc++ and in libc++. */
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void) { return __wrap_arc4random(); }
unsigned __wrap__ZNSt3__113random_deviceclEv(void) { return __wrap_arc4random(); }

/* Whether it is /dev/random or /dev/urandom. */
static int is_random_device(int descriptor) {
    struct stat about;
    if (descriptor <= STDERR_FILENO || fstat(descriptor, &about) != 0 || !S_ISCHR(about.st_mode)) return 0;
    return about.st_rdev == makedev(1, 8) || about.st_rdev == makedev(1, 9);
}

WRAP(ssize_t, read, (int descriptor, void *bytes, size_t count)) {
    ssize_t given = __real_read(descriptor, bytes, count);
    return given > 0 && is_random_device(descriptor) ? replace_bytes(bytes, given) : given;
}

#ifdef __GLIBC__
static ssize_t read_stream(void *device, char *bytes, size_t count) {
    (void)device;
    return replace_bytes(bytes, (ssize_t)count);
}

static int close_stream(void *device) { return fclose(device); }
#endif

/* The C library reads a stream without calling `read`, so one of a random device is replaced. */
static FILE *seeded_stream(FILE *stream) {
#ifdef __GLIBC__
    if (!stream || !has_seed || !is_random_device(fileno(stream))) return stream;
    FILE *seeded = fopencookie(stream, "r", (cookie_io_functions_t){.read = read_stream, .close = close_stream});
    if (seeded) {
        /* std::ifstream asks for the descriptor, and reads that. */
        seeded->_fileno = fileno(stream);
        return seeded;
    }
#endif
    return stream;
}

WRAP(FILE *, fopen, (const char *path, const char *mode)) { return seeded_stream(__real_fopen(path, mode)); }

WRAP(FILE *, fopen64, (const char *path, const char *mode)) { return __wrap_fopen(path, mode); }
