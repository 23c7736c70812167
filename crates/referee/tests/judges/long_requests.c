/* Makes ten requests of 900 KB each of the first seat, and then calls the game a draw. */
#include <stdio.h>
#include <string.h>

static char input[16 << 20];

int main(void) {
    int turns = 0;
    if (!fread(input, 1, sizeof input - 1, stdin)) return 1;
    for (char *at = input; (at = strstr(at, "\"output\"")); at++) turns++;
    if (turns == 10) return puts("{\"command\": \"finish\", \"content\": {\"0\": 0, \"1\": 0}}") < 0;
    return printf("{\"command\": \"request\", \"content\": {\"0\": \"%900000s\"}}\n", "") < 0;
}
