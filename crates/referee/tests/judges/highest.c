/* Every seat is given the deal and the opening, and writes a number. The numbers are the scores. PLAYERS is defined before this. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char input[1 << 16];

int main(void) {
    const char *at = input;
    fread(input, 1, sizeof input - 1, stdin);
    int is_over = strstr(input, "\"response\"") != NULL;
    printf("{\"command\": \"%s\", \"content\": {", is_over ? "finish" : "request");
    for (int seat = 0; seat < PLAYERS; seat++) {
        printf("%s\"%d\": ", seat ? ", " : "", seat);
        if (is_over) {
            at = strstr(at, "\"response\":") + strlen("\"response\":");
            printf("%f", atof(at + 1));
        } else {
            printf("\"%s %d\"", getenv("REFEREE_SEED"), atoi(strstr(input, "\"initdata\":") + strlen("\"initdata\":")));
        }
    }
    puts("}}");
    return 0;
}
