/* Bids the card that is worth as much as the prize. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char request[100];
    while (fgets(request, sizeof request, stdin)) {
        printf("%d\n", atoi(request));
        fflush(stdout);
    }
    return 0;
}
