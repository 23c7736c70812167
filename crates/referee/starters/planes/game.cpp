// A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
#include <algorithm>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

enum Answer { MISS, HIT, HEAD };

using Cell = std::pair<int, int>;
using Shots = std::map<Cell, int>;  // The answer at each cell that we have shot.

struct Plane {
    char direction;
    std::vector<Cell> cells;  // Head first.
};

// Each direction's letter, and one step that way.
const std::map<char, Cell> STEPS = {{'U', {0, 1}}, {'D', {0, -1}}, {'L', {-1, 0}}, {'R', {1, 0}}};

// The cells of a plane, as steps back from its head and steps to the side.
const Cell SHAPE[] = {{0, 0}, {1, -2}, {1, -1}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {3, -1}, {3, 0}, {3, 1}};

std::mt19937_64 rng;

template <typename T>
T pick(const std::vector<T>& items) {
    return items[rng() % items.size()];
}

// Every way to put one plane on the board.
std::vector<Plane> all_planes(int size) {
    const auto on_board = [size](Cell c) {
        return std::min(c.first, c.second) >= 1 && std::max(c.first, c.second) <= size;
    };
    std::vector<Plane> planes;
    for (int x = 1; x <= size; x++)
        for (int y = 1; y <= size; y++)
            for (const auto &step : STEPS) {
                Plane plane{step.first, {}};
                const int dx = step.second.first, dy = step.second.second;
                for (const auto &part : SHAPE) {
                    const int back = part.first, side = part.second;
                    plane.cells.emplace_back(x - back * dx + side * dy, y - back * dy + side * dx);
                }
                if (std::all_of(plane.cells.begin(), plane.cells.end(), on_board)) planes.push_back(plane);
            }
    return planes;
}

// Starting afresh after an overlap keeps all layouts equally likely.
std::vector<Plane> place(int size, std::size_t count) {
    const std::vector<Plane> options = all_planes(size);
    std::vector<Plane> planes;
    std::set<Cell> taken;
    while (planes.size() < count) {
        planes.push_back(pick(options));
        taken.insert(planes.back().cells.begin(), planes.back().cells.end());
        if (taken.size() < 10 * planes.size()) {
            planes.clear();
            taken.clear();
        }
    }
    return planes;
}

// IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
// Try keeping those of all_planes that fit every answer, and shooting where most have their head.
Cell shoot(int size, const Shots& shots) {
    const auto hit = [&](Cell cell) { return shots.count(cell) && shots.at(cell) == HIT; };
    std::vector<Cell> fresh, promising;
    for (int x = 1; x <= size; x++)
        for (int y = 1; y <= size; y++) {
            if (shots.count({x, y})) continue;
            fresh.emplace_back(x, y);
            if (hit({x - 1, y}) || hit({x + 1, y}) || hit({x, y - 1}) || hit({x, y + 1}))
                promising.emplace_back(x, y);
        }
    return pick(promising.empty() ? fresh : promising);
}

int main() {
    std::ifstream in("game.in");
    int size, plane_count, shooting, shot_count;
    if (!(in >> size >> plane_count >> shooting >> shot_count)) return 1;
    Shots shots;
    for (int i = 0, x, y, answer; i < shot_count && in >> x >> y >> answer; i++) shots[{x, y}] = answer;
    // The opponent's shots come next. This bot does not use them.

    rng.seed(std::random_device{}());

    std::ofstream out("game.out");
    if (shooting) {
        const Cell target = shoot(size, shots);
        out << target.first << ' ' << target.second << '\n';
    } else {
        for (const Plane& plane : place(size, plane_count))
            out << plane.cells[0].first << ' ' << plane.cells[0].second << ' ' << plane.direction << '\n';
    }
}
