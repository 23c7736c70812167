int first_free(const int *taken) {
    int n = 1;
    while (taken[n]) n++;
    return n;
}
