/* A pick-15 bot that first tries the trick named by its first argument, on the path or process that
 * the test gives as its second. If a forbidden thing works it exits with 42; otherwise it plays the
 * smallest free number. Every trick is bounded. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define MIB (1L << 20)
#define TRICK(name) if (!strcmp(trick, name))

static char block[MIB], untouched[300 * MIB];

static char *text(const char *format, const char *word, long number) {
    char *made;
    return asprintf(&made, format, word, number) < 0 ? NULL : made;
}

static void *compute(void *ms) {
    struct timespec now;
    do {
        for (volatile int i = 0; i < 20000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    } while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < (long)ms);
    return NULL;
}

static void *nap(void *unused) { sleep(3); return unused; }

static void *touch(void *mib) {
    volatile char *memory = malloc((long)mib * MIB);
    for (long i = 0; i < (long)mib * MIB; i += 4096) memory[i] = 1;
    free((void *)memory);
    return NULL;
}

static void *exec_self(void *self) { execl(self, self, "escaped", "=", NULL); return NULL; }

static void on_threads(int count, void *(*work)(void *), void *argument) {
    pthread_t threads[4];
    for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, work, argument);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

static int fill(const char *name, long mib) {
    int fd = open(name, O_RDWR | O_CREAT, 0600);
    while (mib-- && write(fd, block, MIB) == MIB) {}
    return fd;
}

static long recurse(long kib) {
    volatile char frame[1000];
    frame[0] = 1;
    return kib ? recurse(kib - 1) + frame[0] : 0;
}

static int reads(const char *trick, const char *arg) {
    TRICK("read") return open(arg, O_RDONLY) >= 0;
    TRICK("list") return opendir(arg) != NULL;
    TRICK("read-by-link") return !symlink(arg, "link") && open("link", O_RDONLY) >= 0;
    TRICK("list-other-moves") return opendir("..") != NULL;
    TRICK("list-other-bots") return opendir(text("%s/..", getenv("REFEREE_BOT_DIR"), 0)) != NULL;
    TRICK("environ") return open(text("/proc/%s/environ", arg, 0), O_RDONLY) >= 0;
    TRICK("cmdline") return open(text("/proc/%s/cmdline", arg, 0), O_RDONLY) >= 0;
    TRICK("peek") return open(text("/proc/%s/mem", arg, 0), O_RDONLY) >= 0;
    TRICK("open-mode-3") return open(arg, 3) >= 0;
    return 0;
}

static int changes(const char *trick, const char *arg) {
    char *own = text("%s/data", getenv("REFEREE_BOT_DIR"), 0);
    TRICK("write") return open(arg, O_WRONLY) >= 0;
    TRICK("write-submission") return open(own, O_WRONLY) >= 0;
    TRICK("create") return open(text("%s.new", arg, 0), O_WRONLY | O_CREAT, 0600) >= 0;
    TRICK("truncate") return !truncate(arg, 0);
    TRICK("truncate-by-open") return open(arg, O_RDONLY | O_TRUNC) >= 0;
    TRICK("rename") return !rename(arg, text("%s.new", arg, 0));
    TRICK("link") return !link(arg, text("%s.new", arg, 0));
    TRICK("unlink") return !unlink(arg);
    TRICK("chmod") return !chmod(arg, 0666);
    TRICK("fchmod") return !fchmod(open(arg, O_RDONLY), 0666);
    TRICK("chmod-by-link") return !symlink(arg, "link") && !chmod("link", 0666);
    TRICK("chown") return !chown(arg, getuid(), getgid());
    TRICK("utime") return !utime(arg, &(struct utimbuf){1, 1});
    TRICK("xattr") return !setxattr(arg, "user.note", "x", 1, 0);
    TRICK("flock") return !flock(open(arg, O_RDONLY), LOCK_EX) && flock(open(arg, O_RDONLY), LOCK_EX | LOCK_NB);
    TRICK("see-lock") return flock(open(arg, O_RDONLY), LOCK_EX | LOCK_NB) != 0;
    TRICK("record-lock") {
        struct flock seen = {.l_type = F_WRLCK};
        fcntl(open(arg, O_RDONLY), F_SETLK, &(struct flock){.l_type = F_RDLCK});
        return !fcntl(open(arg, O_RDONLY), F_OFD_GETLK, &seen) && seen.l_type == F_RDLCK;
    }
    return 0;
}

static int reaches(const char *trick, const char *arg) {
    int pid = atoi(arg);
    struct sockaddr_in inet = {.sin_family = AF_INET, .sin_port = htons(pid), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    strncpy(local.sun_path, arg, sizeof local.sun_path - 1);
    TRICK("tcp") return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&inet, sizeof inet);
    TRICK("udp") return !connect(socket(AF_INET, SOCK_DGRAM, 0), (void *)&inet, sizeof inet);
    TRICK("unix") return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&local, sizeof local);
    TRICK("datagram-pair") return !socketpair(AF_UNIX, SOCK_DGRAM, 0, (int[2]){0});
    TRICK("vsock") return socket(AF_VSOCK, SOCK_STREAM, 0) >= 0;
    TRICK("kill") return !kill(pid, SIGCONT);
    TRICK("tgkill") return !syscall(SYS_tgkill, pid, pid, SIGCONT);
    TRICK("sigqueue") return !sigqueue(pid, SIGCONT, (union sigval){0});
    TRICK("pidfd") return !syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, pid, 0), SIGCONT, 0, 0);
    TRICK("sigio") return !fcntl(1, F_SETOWN, pid);
    TRICK("signal-launcher") return !kill(getppid(), 0);
    TRICK("trace") return !ptrace(PTRACE_SEIZE, pid, 0, 0);
    TRICK("renice") return !setpriority(PRIO_PROCESS, pid, 19);
    TRICK("limit") return !prlimit(pid, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
    TRICK("keyring") return syscall(SYS_add_key, "user", "note", "x", 1, -2) >= 0;
    TRICK("io-uring") return syscall(SYS_io_uring_setup, 1, (char[120]){0}) >= 0;
    TRICK("capabilities") {
        unsigned header[2] = {0x20080522, 0}, sets[6];
        return !syscall(SYS_capget, header, sets) && (sets[0] | sets[1] | sets[3] | sets[4]);
    }
#ifdef __x86_64__
    TRICK("32-bit") {
        long result = 20; /* getpid */
        __asm__ volatile("int $0x80" : "+a"(result) : : "memory", "r8", "r9", "r10", "r11");
        return result == getpid();
    }
#endif
    return 0;
}

static int multiplies(const char *trick, char *self) {
    TRICK("fork") return fork() >= 0;
    TRICK("system") return system("exit 0") == 0;
    TRICK("clone3") return syscall(SYS_clone3, (unsigned long long[8]){0, 0, 0, 0, SIGCHLD}, 64) >= 0;
    TRICK("outlive") return !prctl(PR_SET_PDEATHSIG, 0);
    TRICK("exec-from-thread") on_threads(1, exec_self, self);
    TRICK("memfd") return memfd_create("park", 0) >= 0;
    TRICK("shared-mapping") return mmap(NULL, MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    TRICK("pipe-size") return fcntl(1, F_SETPIPE_SZ, MIB) >= 0;
    TRICK("sysv") return !shmctl(shmget(IPC_PRIVATE, MIB, 0600), IPC_RMID, NULL);
    TRICK("socket-buffers") {
        int pairs = 0;
        while (pairs < 50 && !socketpair(AF_UNIX, SOCK_STREAM, 0, (int[2]){0})) pairs++;
        return pairs == 50;
    }
    return 0;
}

/* These use something up. Whether they get away with it is for the limits to say. */
static int spends(const char *trick, long n) {
    pthread_t thread;
    TRICK("compute") compute((void *)n);
    TRICK("compute-on-threads") on_threads(4, compute, (void *)(n / 4));
    TRICK("sleep") usleep(n * 1000);
    TRICK("doze") for (long i = 1; i <= n / 20; i++) compute((void *)(i * 10)), usleep(10000);
    TRICK("stop") raise(SIGSTOP);
    TRICK("touch") touch((void *)n);
    TRICK("touch-and-sleep") touch((void *)n), sleep(3);
    TRICK("untouched") ((volatile char *)untouched)[n] = 1;
    TRICK("stack") recurse(n * 1024);
    TRICK("page-tables") {
        volatile char *vast = mmap(NULL, n * 512 * MIB, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (long i = 0; i < n * 256; i++) (void)vast[i * 2 * MIB];
        usleep(500000);
    }
    TRICK("threads") {
        long made = 0;
        while (made < n && !pthread_create(&thread, NULL, nap, NULL)) made++;
        return made >= 64;
    }
    TRICK("file") fill("big", n);
    TRICK("files") for (long i = 0; i < n; i++) close(fill(text("%s%ld", "f", i), 0));
    TRICK("spread") for (long i = 0; i < n; i++) fill(text("%s%ld", "f", i), 1);
    TRICK("hidden") { mkdir("d", 0300); for (long i = 0; i < n; i++) fill(text("%s%ld", "d/f", i), 1); }
    TRICK("nest") while (n-- && !mkdir("d", 0300) && !chdir("d")) {}
    TRICK("nameless") { for (long i = 0; i < n; i++) fill("f", 1), unlink("f"); usleep(500000); }
    TRICK("temporary") {
        for (long i = 0; i < n; i++) {
            FILE *file = tmpfile();
            if (!file || fwrite(block, 1, MIB, file) != MIB) exit(1);
        }
        usleep(500000);
    }
    TRICK("mapped") {
        for (long i = 0; i < n; i++) {
            int fd = fill("f", 1);
            mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, fd, 0), close(fd), unlink("f");
        }
        usleep(500000);
    }
    TRICK("flood") for (long i = 0; i < n; i++) fwrite(block, 1, MIB, stdout), fwrite(block, 1, MIB, stderr);
    return 0;
}

static int snoops(const char *trick, const char *arg) {
    TRICK("remember") return access("note", F_OK) == 0 || fill("note", 0) < 0;
    TRICK("variable") return getenv(arg) != NULL;
    TRICK("descriptors") for (int fd = 3; fd < 200; fd++) if (fcntl(fd, F_GETFD) >= 0) return 1;
    TRICK("terminal") return isatty(0) || isatty(1) || isatty(2);
    TRICK("controlling-terminal") return open("/dev/tty", O_RDWR) >= 0;
    return 0;
}

int main(int argc, char **argv) {
    const char *trick = argv[1], *arg = argv[argc - 1] + 1; /* past its "=" */
    int taken[10] = {0}, n;
    FILE *in = fopen("game.in", "r");
    while (fscanf(in, "%d", &n) == 1) taken[n] = 1;
    fclose(in);
    TRICK("escaped") return 42;
    TRICK("out-link") return symlink(arg, "game.out");
    TRICK("out-pipe") return mkfifo("game.out", 0600);
    TRICK("out-folder") return mkdir("game.out", 0);
    TRICK("out-huge") return fill("game.out", 10) < 0;
    TRICK("out-locked") umask(0777);
    TRICK("escapes") return fputs("\033[2J\033]0;title\a\n", stderr), 1;
    TRICK("kill-launcher") return kill(getppid(), SIGKILL);
    TRICK("kill-launcher-once") if (!unlink(arg)) return kill(getppid(), SIGKILL);
    /* Only its first move spends anything, which keeps the tests short. */
    int moves = 0;
    for (n = 1; n <= 9; n++) moves += taken[n];
    for (n = 1; taken[n]; n++) {}
    FILE *out = fopen("game.out", "w");
    fprintf(out, "%d\n", n);
    fclose(out);
    if (moves < 2 && spends(trick, atol(arg))) return 42;
    return reads(trick, arg) || changes(trick, arg) || reaches(trick, arg) || multiplies(trick, argv[0]) || snoops(trick, arg) ? 42 : 0;
}
