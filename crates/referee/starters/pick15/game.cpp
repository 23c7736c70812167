// A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using Hand = std::set<int>;

// Whether the number makes 15 with two numbers of the hand.
bool wins(const Hand& hand, int number) {
    for (int a : hand)
        for (int b : hand)
            if (a < b && a + b + number == 15) return true;
    return false;
}

// IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's.
int choose(const Hand& mine, const Hand& theirs, std::mt19937_64& rng) {
    std::vector<int> available;
    for (int number = 1; number <= 9; number++)
        if (!mine.count(number) && !theirs.count(number)) available.push_back(number);
    for (int number : available)
        if (wins(mine, number)) return number;
    return available[rng() % available.size()];
}

// Reads one line, which may be empty.
Hand read_hand(std::istream& in) {
    std::string line;
    std::getline(in, line);
    std::istringstream numbers(line);
    return Hand(std::istream_iterator<int>(numbers), std::istream_iterator<int>());
}

int main() {
    std::ifstream in("game.in");
    const Hand mine = read_hand(in);
    const Hand theirs = read_hand(in);

    std::mt19937_64 rng(std::random_device{}());

    std::ofstream("game.out") << choose(mine, theirs, rng) << '\n';
}
