/* A bot that works in short bursts and waits between them, on many threads, and keeps its own account of
 * its running time. It prints "CPU-MS ASLEEP-MS" on standard error and exits with 7.
 *
 *     napper LENGTH-MS IDLE-THREADS WORKERS BURST-US NAP-US WAY TOGETHER
 *
 * WAY is how a worker waits. With TOGETHER, all workers wake at the same moments. With a NAP-US of 0,
 * the workers never nap but hand the work to each other. */
#define _GNU_SOURCE
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define MOST_US 5000000

static long started, length_us, burst_us, nap_us, way, together, workers;
static sem_t turns[64];
/* For each microsecond, whether some thread was running or due to run. */
static volatile char awake[MOST_US];

static long microseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static long elapsed(void) { return microseconds(CLOCK_MONOTONIC) - started; }

static void mark_awake_since(long from) {
    for (long to = elapsed(); from < to && from < MOST_US; from++) awake[from] = 1;
}

static void nap(long us) {
    struct timespec time = {us / 1000000, us % 1000000 * 1000};
    sigset_t none;
    int word = 0;
    sigemptyset(&none);
    switch (way) {
    case 0: nanosleep(&time, NULL); break;
    case 1: ppoll(NULL, 0, &time, NULL); break;
    case 2: pselect(0, NULL, NULL, NULL, &time, NULL); break;
    case 3: syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, &time); break;
    default: sigtimedwait(&none, NULL, &time);
    }
}

static void burst(void) {
    long until = microseconds(CLOCK_THREAD_CPUTIME_ID) + burst_us;
    while (microseconds(CLOCK_THREAD_CPUTIME_ID) < until) {}
}

static void *idle(void *unused) { sleep(10); return unused; }

static void *work(void *number) {
    /* The kernel may let a timer run this much over. */
    const long slack_us = 50;
    unsigned seed = (long)number;
    for (long due = 0; due < length_us;) {
        burst();
        mark_awake_since(due);
        long now = elapsed(), us = together ? nap_us - now % nap_us : nap_us / 2 + rand_r(&seed) % nap_us;
        nap(us);
        due = now + us + slack_us;
    }
    return NULL;
}

/* Passes one task around the workers, so that some thread is always running or due to run. */
static void *relay(void *number) {
    for (int over = 0; !over;) {
        sem_wait(&turns[(long)number]);
        burst();
        over = elapsed() > length_us;
        sem_post(&turns[((long)number + 1) % workers]);
    }
    mark_awake_since(0);
    return NULL;
}

int main(int argc, char **argv) {
    if (argc != 8) return 1;
    started = microseconds(CLOCK_MONOTONIC);
    length_us = atol(argv[1]) * 1000, burst_us = atol(argv[4]), nap_us = atol(argv[5]);
    way = atol(argv[6]), together = atol(argv[7]);
    long idlers = atol(argv[2]), asleep = 0;
    workers = atol(argv[3]);
    for (long i = 0; i < workers; i++) sem_init(&turns[i], 0, i == 0);
    pthread_t threads[64];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    for (long i = 0; i < idlers; i++) pthread_create(&threads[0], &small, idle, NULL);
    for (long i = 0; i < workers; i++) pthread_create(&threads[i], &small, nap_us ? work : relay, (void *)i);
    mark_awake_since(0);
    for (long i = 0; i < workers; i++) pthread_join(threads[i], NULL);
    for (long us = 0, end = elapsed(); us < end && us < MOST_US; us++) asleep += !awake[us];
    fprintf(stderr, "%ld %ld\n", microseconds(CLOCK_PROCESS_CPUTIME_ID) / 1000, asleep / 1000);
    return 7;
}
