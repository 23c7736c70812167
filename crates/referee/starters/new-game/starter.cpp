// Claims a free cell at random. RULES.md says how the game is played.
#include <cstdlib>
#include <fstream>
#include <random>
#include <string>
#include <vector>

int main() {
    std::ifstream in("game.in");
    std::vector<std::string> free_cells;
    std::string row;
    for (int y = 1; in >> row; y++)
        for (size_t x = 0; x < row.size(); x++)
            if (row[x] == '.') free_cells.push_back(char('a' + x) + std::to_string(y));

    const char *seed = std::getenv("REFEREE_SEED");
    std::mt19937_64 dice(std::strtoull(seed ? seed : "0", nullptr, 10) + free_cells.size());
    std::ofstream("game.out") << free_cells[dice() % free_cells.size()] << "\n";
}
