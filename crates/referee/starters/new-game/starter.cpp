// Claims a free cell at random. RULES.md says how the game is played.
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

    std::mt19937_64 dice(std::random_device{}());
    std::ofstream("game.out") << free_cells[dice() % free_cells.size()] << "\n";
}
