/* A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_ACTIONS = 1 << 18 };

static long long legal[MAX_ACTIONS], history[MAX_ACTIONS];

/* Reads one line of numbers, which may be empty, and gives their count. */
static int read_numbers(FILE *in, long long *numbers) {
    int count = 0, next;
    while ((next = fgetc(in)) != '\n' && next != EOF) {
        ungetc(next, in);
        if (count == MAX_ACTIONS || fscanf(in, "%lld", &numbers[count++]) != 1) exit(1);
    }
    return count;
}

/* IMPROVE HERE: this takes any legal action. The rest of `in` is what this seat knows. */
static long long choose(int seat, int legal_count, int history_count, FILE *in) {
    (void)seat, (void)history_count, (void)in;
    return legal[rand() % legal_count];
}

int main(void) {
    FILE *in = fopen("game.in", "r"), *out = fopen("game.out", "w");
    int seat, legal_count, history_count;
    if (!in || !out || fscanf(in, "%d\n", &seat) != 1) return 1;
    legal_count = read_numbers(in, legal);
    history_count = read_numbers(in, history);
    srand((unsigned)time(NULL));
    fprintf(out, "%lld\n", choose(seat, legal_count, history_count, in));
    return fclose(out);
}
