/* A stand-in for gets, which C11 and C++14 removed. */
#ifndef REFEREE_GETS_H
#define REFEREE_GETS_H

#include <stdio.h>
#ifdef __cplusplus
#include <cstdio>
#endif

static inline char *referee_gets(char *line) {
    char *end = line;
    int next;
    while ((next = getchar()) != EOF && next != '\n') *end++ = (char)next;
    if (next == EOF && end == line) return NULL;
    *end = 0;
    return line;
}

#define gets referee_gets

#endif
