/* The sanitizers' options. They read their variables from /proc, which a bot in the sandbox cannot. Finding leaks
   needs ptrace, and a bot that is started for each move has no reason to free its memory. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) const char *__asan_default_options(void) {
    return "detect_leaks=0:abort_on_error=1:handle_abort=1:print_legend=0";
}
__attribute__((weak)) const char *__ubsan_default_options(void) { return "print_stacktrace=1:abort_on_error=1"; }
#ifdef __cplusplus
}
#endif
