/* A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    int count;
    int numbers[9];
} Hand;

/* A random number from 0 to limit - 1. */
static int random_below(int limit) { return rand() % limit; }

static int holds(const Hand *hand, int number) {
    for (int i = 0; i < hand->count; i++)
        if (hand->numbers[i] == number) return 1;
    return 0;
}

/* Whether the number makes 15 with two numbers of the hand. */
static int wins(const Hand *hand, int number) {
    for (int i = 0; i < hand->count; i++)
        for (int j = 0; j < i; j++)
            if (hand->numbers[i] + hand->numbers[j] + number == 15) return 1;
    return 0;
}

/* IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's. */
static int choose(const Hand *mine, const Hand *theirs) {
    int available[9], count = 0;
    for (int number = 1; number <= 9; number++)
        if (!holds(mine, number) && !holds(theirs, number)) available[count++] = number;
    for (int i = 0; i < count; i++)
        if (wins(mine, available[i])) return available[i];
    return available[random_below(count)];
}

/* Reads one line, which may be empty. */
static Hand read_hand(FILE *in) {
    Hand hand = {0};
    for (int c = fgetc(in); c != '\n' && c != EOF; c = fgetc(in))
        if (c >= '1' && c <= '9') hand.numbers[hand.count++] = c - '0';
    return hand;
}

int main(void) {
    FILE *in = fopen("game.in", "r"), *out = fopen("game.out", "w");
    if (!in || !out) {
        perror(in ? "game.out" : "game.in");
        return 1;
    }
    Hand mine = read_hand(in);
    Hand theirs = read_hand(in);
    srand((unsigned)time(NULL) ^ (unsigned)getpid() << 8);
    fprintf(out, "%d\n", choose(&mine, &theirs));
    return 0;
}
