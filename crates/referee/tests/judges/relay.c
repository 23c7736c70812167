/* A game of two that takes `initdata` turns, and is drawn. The seats are asked in turn, each with the other's
   last response. With -DSTARTED it is started for each turn, and otherwise it stays alive. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char input[16 << 20];

static void answer(int turn, int turns) {
    const char *said = "0\"";
    for (const char *at = input; (at = strstr(at, "\"response\":\"")); at++) said = at + 12;
    if (turn == turns) puts("{\"command\": \"finish\", \"content\": {\"0\": 1, \"1\": 1}}");
    else printf("{\"command\": \"request\", \"content\": {\"%d\": \"%.*s\"}}\n", turn % 2, (int)strcspn(said, "\"\\"), said);
}

int main(void) {
    if (!fgets(input, sizeof input, stdin)) return 1;
    int turn = 0, turns = atoi(strstr(input, "\"initdata\":") + 11);
#ifdef STARTED
    for (const char *at = input; (at = strstr(at, "\"output\"")); at++) turn++;
    answer(turn, turns);
#else
    do {
        answer(turn++, turns);
        puts(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<");
        fflush(stdout);
    } while (fgets(input, sizeof input, stdin));
#endif
    return 0;
}
