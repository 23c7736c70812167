/* Stand-ins for the "_s" functions of Visual C++. They do the work, without the checks of sizes. */
#ifndef REFEREE_CHECKED_H
#define REFEREE_CHECKED_H

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define __int64 long long
typedef int errno_t;

static inline errno_t fopen_s(FILE **file, const char *name, const char *mode) {
    *file = fopen(name, mode);
    return *file ? 0 : errno;
}

static inline errno_t freopen_s(FILE **file, const char *name, const char *mode, FILE *stream) {
    *file = freopen(name, mode, stream);
    return *file ? 0 : errno;
}

/* Reads from `file`, or else from `text`. Each %s, %c and %[ has a size after its pointer, which scanf
   must not be given, so the pointers are picked out first. */
static inline int referee_scan(FILE *file, const char *text, const char *format, va_list arguments) {
    void *p[16] = {0};
    int count = 0;
    const char *at = format;
    while ((at = strchr(at, '%')) != NULL && count < 16) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (is_stored) p[count++] = va_arg(arguments, void *);
        if (is_stored && *at && strchr("sc[", *at)) (void)va_arg(arguments, unsigned);
        if (*at == '[') at += strcspn(at, "]");
        if (*at) at++;
    }
#define REFEREE_POINTERS p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11], p[12], p[13], p[14], p[15]
    return file ? fscanf(file, format, REFEREE_POINTERS) : sscanf(text, format, REFEREE_POINTERS);
}

#define REFEREE_SCAN(file, text)                         \
    va_list arguments;                                   \
    int stored;                                          \
    va_start(arguments, format);                         \
    stored = referee_scan(file, text, format, arguments); \
    va_end(arguments);                                   \
    return stored;

static inline int scanf_s(const char *format, ...) { REFEREE_SCAN(stdin, NULL) }
static inline int fscanf_s(FILE *file, const char *format, ...) { REFEREE_SCAN(file, NULL) }
static inline int sscanf_s(const char *text, const char *format, ...) { REFEREE_SCAN(NULL, text) }

#define printf_s printf
#define fprintf_s fprintf

static inline int sprintf_s(char *to, size_t size, const char *format, ...) {
    va_list arguments;
    int length;
    va_start(arguments, format);
    length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    return length;
}

static inline errno_t strcpy_s(char *to, size_t size, const char *from) { return (void)size, strcpy(to, from), 0; }
static inline errno_t strcat_s(char *to, size_t size, const char *from) { return (void)size, strcat(to, from), 0; }

static inline char *gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}

#ifdef __cplusplus
/* In C++ the size of an array may be left out. */
template <size_t N> errno_t strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <size_t N> errno_t strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <size_t N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
template <size_t N> int sprintf_s(char (&to)[N], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, N, format, arguments);
    va_end(arguments);
    return length;
}
#endif

#endif
