/* imitate SYSTEM COMMAND...: runs a command on a kernel that behaves, in one respect, like that system's. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LANDLOCK_CREATE_RULESET 444
#define SIZE_WITH_SCOPES 24

/* Makes a call fail with `error`, if its second argument is `value` under `mask`. */
static int refuse(int call, unsigned mask, unsigned value, int error, int flags) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

int main(int argc, char **argv) {
    int result = -1;
    if (argc < 3 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return 99;
    /* Landlock reports its version as before, and refuses a ruleset with scopes. */
    if (!strcmp(argv[1], "rhel9")) result = refuse(LANDLOCK_CREATE_RULESET, ~0u, SIZE_WITH_SCOPES, EINVAL, 0);
    /* A cluster's file system has no locks. */
    if (!strcmp(argv[1], "lockless")) result = refuse(SYS_flock, 0, 0, ENOLCK, 0);
    /* This filter refuses nothing, and holds the one listener while the command runs. */
    if (!strcmp(argv[1], "wsl2")) result = dup(refuse(-1, 0, 1, 0, SECCOMP_FILTER_FLAG_NEW_LISTENER));
    if (result >= 0) execv(argv[2], argv + 2);
    return 99;
}
