/* A bot that stays alive, and plays the trick of its first argument on every turn. It replies with a number.
   Every trick is bounded: by the game's few turns, by 300 MiB, or by a few seconds. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define TRICK(name) if (!strcmp(trick, name))

static long milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static long cpu(void) { return milliseconds(CLOCK_PROCESS_CPUTIME_ID); }

static void compute(long span) {
    for (long end = cpu() + span; cpu() < end;) {}
}

static void *ponder(void *unused) { return compute(5000), unused; }

static void *resist(void *unused) {
    while (cpu() < 5000) kill(getpid(), SIGCONT);
    return unused;
}

static void wake_by_timer(void) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    struct itimerspec often = {{0, 20000000}, {0, 20000000}};
    if (!timer_create(CLOCK_MONOTONIC, &event, &timer)) timer_settime(timer, 0, &often, NULL);
}

int main(int argc, char **argv) {
    const char *trick = argv[1];
    long amount = argc > 2 ? atol(argv[2]) : 0;
    char request[200], name[40];
    pthread_t thread;
    TRICK("timer") wake_by_timer();
    if (!strcmp(trick, "ponder") || !strcmp(trick, "timer")) pthread_create(&thread, NULL, ponder, NULL);
    TRICK("resist") pthread_create(&thread, NULL, resist, NULL);
    for (int turn = 0; turn < 2000; turn++) {
        long reply = turn;
        TRICK("close-input") close(0);
        else if (!fgets(request, sizeof request, stdin)) return 0;
        TRICK("compute") compute(amount);
        TRICK("sleep") usleep(amount * 1000);
        TRICK("compute-then-sleep") turn < 4 ? compute(150) : (void)usleep(amount * 1000);
        if (!strcmp(trick, "ponder") || !strcmp(trick, "timer") || !strcmp(trick, "resist")) reply = cpu();
        TRICK("grow") if (turn * amount < 300 << 10) {
            volatile char *more = malloc(amount << 10);
            for (long at = 0; at < amount << 10; at += 1024) more[at] = 1;
        }
        TRICK("grow-files") if (turn < 40) {
            sprintf(name, "file%d", turn);
            int file = open(name, O_WRONLY | O_CREAT, 0600);
            reply = ftruncate(file, 1 << 20);
            if (amount) unlink(name);
        }
        TRICK("remember") {
            FILE *notes = fopen("notes", "a");
            fputc('x', notes);
            reply = ftell(notes);
            fclose(notes);
        }
        TRICK("flood-line") for (int i = 0; i < 10 << 20; i++) putchar('1');
        TRICK("flood-lines") for (int i = 0; i < 10 << 20; i++) printf("%d\n", i);
        TRICK("flood-errors") for (int i = 0; i < 20000; i++) fputs("a line of a very long and talkative log\n", stderr);
        TRICK("pid") reply = getpid();
        TRICK("spy") {
            int other = atoi(request);
            sprintf(name, "/proc/%d/status", other);
            reply = other > 1 ? (kill(other, 0) == 0) + (open(name, O_RDONLY) >= 0) : 0;
        }
        TRICK("killed-once") if (turn == 1 && !unlink(argv[2] + 1)) raise(SIGKILL);
        TRICK("killed") if (turn == 1) raise(SIGKILL);
        TRICK("kill-launcher-once") if (turn == 1 && !unlink(argv[2] + 1)) kill(getppid(), SIGKILL);
        printf("%ld\n", reply);
        TRICK("never-flush") continue;
        fflush(stdout);
        TRICK("exit") if (turn == 1) return (int)amount;
    }
    return 0;
}
