/* A stand-in for the console functions of Windows. A bot has no keyboard, so none of them waits. */
#ifndef REFEREE_CONIO_H
#define REFEREE_CONIO_H

static inline int _getch(void) { return '\r'; }
static inline int getch(void) { return '\r'; }
static inline int _kbhit(void) { return 0; }
static inline int kbhit(void) { return 0; }

#endif
