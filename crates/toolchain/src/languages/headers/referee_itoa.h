/* A stand-in for itoa. As on Windows, only base 10 has a sign. */
#ifndef REFEREE_ITOA_H
#define REFEREE_ITOA_H

static inline char *itoa(int value, char *text, int base) {
    int is_negative = base == 10 && value < 0, length = 0;
    unsigned rest = is_negative ? 0u - (unsigned)value : (unsigned)value;
    char reversed[33], *end = text;
    do reversed[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while ((rest /= base) != 0);
    if (is_negative) *end++ = '-';
    while (length) *end++ = reversed[--length];
    *end = 0;
    return text;
}

#define _itoa itoa

#endif
