/* Prints a number below 48 from each source. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void show_seeded(unsigned seed) {
    srand(seed);
    printf("%d ", rand() % 48);
}

int main(void) {
    unsigned number;
    struct timeval now;
    gettimeofday(&now, NULL);
    show_seeded(now.tv_usec);
    show_seeded(time(NULL));
    show_seeded(getpid());
    if (getrandom(&number, sizeof number, 0) != sizeof number) return 1;
    show_seeded(number);
    if (read(open("/dev/urandom", O_RDONLY), &number, sizeof number) != sizeof number) return 1;
    show_seeded(number);
    FILE *device = fopen("/dev/urandom", "rb");
    if (fread(&number, sizeof number, 1, device) != 1 || fclose(device) != 0) return 1;
    show_seeded(number);
}
