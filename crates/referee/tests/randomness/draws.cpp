// Prints a number below 48 from each source.
#include <chrono>
#include <ctime>
#include <fstream>
#include <iostream>
#include <random>

static void show_seeded(unsigned long seed) { std::cout << std::mt19937(seed)() % 48 << ' '; }

static const auto before_main = std::random_device{}();

int main() {
    show_seeded(std::chrono::system_clock::now().time_since_epoch().count());
    show_seeded(std::chrono::steady_clock::now().time_since_epoch().count());
    show_seeded(std::time(nullptr));
    show_seeded(before_main);
    show_seeded(std::random_device{}());
    unsigned number;
    if (!std::ifstream("/dev/urandom").read(reinterpret_cast<char *>(&number), sizeof number)) return 1;
    show_seeded(number);
}
