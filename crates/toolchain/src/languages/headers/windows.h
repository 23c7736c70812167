/* A stand-in for the clock functions of Windows, and for the standard headers that its windows.h brings. */
#ifndef REFEREE_WINDOWS_H
#define REFEREE_WINDOWS_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned int DWORD;
typedef unsigned long long ULONGLONG;

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

static inline void Sleep(DWORD milliseconds) {
    struct timespec span;
    span.tv_sec = milliseconds / 1000;
    span.tv_nsec = milliseconds % 1000 * 1000000L;
    nanosleep(&span, NULL);
}

static inline ULONGLONG GetTickCount64(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000ULL + now.tv_nsec / 1000000;
}

static inline DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }

#endif
