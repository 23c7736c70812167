// A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Actions = std::vector<long long>;

struct Turn {
    int seat;
    Actions legal;
    Actions history;
    std::string knowledge;
};

// IMPROVE HERE: this takes any legal action.
long long choose(const Turn &turn) {
    std::mt19937 random(std::random_device{}());
    return turn.legal[random() % turn.legal.size()];
}

// Reads one line, which may be empty.
Actions read_numbers(std::istream &in) {
    std::string line;
    std::getline(in, line);
    std::istringstream words(line);
    return Actions(std::istream_iterator<long long>(words), {});
}

int main() {
    std::ifstream in("game.in");
    Turn turn;
    turn.seat = static_cast<int>(read_numbers(in).at(0));
    turn.legal = read_numbers(in);
    turn.history = read_numbers(in);
    std::getline(in, turn.knowledge, '\0');
    std::ofstream("game.out") << choose(turn) << '\n';
}
