#include <stdio.h>

int first_free(const int *taken);

int main(void) {
    int taken[10] = {0}, n;
    FILE *in = fopen("game.in", "r"), *out = fopen("game.out", "w");
    while (fscanf(in, "%d", &n) == 1) taken[n] = 1;
    fprintf(out, "%d\n", first_free(taken));
    return fclose(out);
}
