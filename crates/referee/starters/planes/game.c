/* A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_SIZE = 26, MAX_PLANES = 8 };
enum { MISS, HIT, HEAD };

typedef struct { int x, y; } Cell;
typedef struct { Cell cell; int answer; } Shot;
typedef struct { Cell head; int direction; } Plane;

/* Each direction's letter, and one step that way. */
static const char LETTERS[] = "UDLR";
static const Cell STEPS[4] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};

/* The cells of a plane, as steps back from its head and steps to the side. */
static const int SHAPE[10][2] = {
    {0, 0}, {1, -2}, {1, -1}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {3, -1}, {3, 0}, {3, 1},
};

/* A random number from 0 to limit - 1. */
static int random_below(int limit) { return rand() % limit; }

/* One of the plane's cells. Part 0 is its head. */
static Cell cell_of(Plane plane, int part) {
    Cell step = STEPS[plane.direction];
    int back = SHAPE[part][0], side = SHAPE[part][1];
    return (Cell){plane.head.x - back * step.x + side * step.y,
                  plane.head.y - back * step.y + side * step.x};
}

static int on_board(Plane plane, int size) {
    for (int part = 0; part < 10; part++) {
        Cell c = cell_of(plane, part);
        if (c.x < 1 || c.x > size || c.y < 1 || c.y > size) return 0;
    }
    return 1;
}

/* Draws planes at random, and fails if two overlap. Starting afresh keeps all layouts equally likely. */
static int try_to_place(int size, int count, Plane planes[]) {
    char taken[MAX_SIZE + 1][MAX_SIZE + 1] = {{0}};
    for (int i = 0; i < count; i++) {
        do {
            planes[i].head.x = 1 + random_below(size);
            planes[i].head.y = 1 + random_below(size);
            planes[i].direction = random_below(4);
        } while (!on_board(planes[i], size));
        for (int part = 0; part < 10; part++) {
            Cell c = cell_of(planes[i], part);
            if (taken[c.x][c.y]++) return 0;
        }
    }
    return 1;
}

/* IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
   Try listing the planes that fit every answer, and shooting where most of them have their head. */
static Cell shoot(int size, const Shot shots[], int count) {
    Cell fresh[MAX_SIZE * MAX_SIZE], promising[MAX_SIZE * MAX_SIZE];
    int fresh_count = 0, promising_count = 0;
    for (int x = 1; x <= size; x++) {
        for (int y = 1; y <= size; y++) {
            int tried = 0, beside_hit = 0;
            for (int i = 0; i < count; i++) {
                int distance = abs(shots[i].cell.x - x) + abs(shots[i].cell.y - y);
                tried |= distance == 0;
                beside_hit |= distance == 1 && shots[i].answer == HIT;
            }
            if (!tried) fresh[fresh_count++] = (Cell){x, y};
            if (!tried && beside_hit) promising[promising_count++] = (Cell){x, y};
        }
    }
    return promising_count ? promising[random_below(promising_count)] : fresh[random_below(fresh_count)];
}

int main(void) {
    FILE *in = fopen("game.in", "r"), *out = fopen("game.out", "w");
    if (!in || !out) {
        perror(in ? "game.out" : "game.in");
        return 1;
    }
    int size, plane_count, shooting, shot_count;
    Shot shots[MAX_SIZE * MAX_SIZE];
    if (fscanf(in, "%d %d %d %d", &size, &plane_count, &shooting, &shot_count) != 4) return 1;
    for (int i = 0; i < shot_count; i++)
        if (fscanf(in, "%d %d %d", &shots[i].cell.x, &shots[i].cell.y, &shots[i].answer) != 3) return 1;
    /* The opponent's shots come next. This bot does not use them. */
    srand((unsigned)time(NULL) ^ (unsigned)getpid() << 8);

    if (shooting) {
        Cell target = shoot(size, shots, shot_count);
        fprintf(out, "%d %d\n", target.x, target.y);
    } else {
        Plane planes[MAX_PLANES];
        while (!try_to_place(size, plane_count, planes)) continue;
        for (int i = 0; i < plane_count; i++)
            fprintf(out, "%d %d %c\n", planes[i].head.x, planes[i].head.y, LETTERS[planes[i].direction]);
    }
    return 0;
}
