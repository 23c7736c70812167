// A judge for four in a line. To make it your own game, change the struct Game; the rest only talks to the referee.
#include <cstdio>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

using std::string;
using std::to_string;
using Cell = std::pair<int, int>;  // The column and the row, from the top left.

// Each of these gives JSON text.
string json_string(const string &text) {
    string quoted = "\"";
    for (unsigned char c : text) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", c);
        quoted += c < ' ' || c == '"' || c == '\\' ? string(escape) : string(1, c);
    }
    return quoted + "\"";
}

string json_list(const std::vector<string> &values) {
    string list;
    for (const string &value : values) list += (list.empty() ? "" : ",") + value;
    return "[" + list + "]";
}

using Fields = std::map<string, string>;
string json_object(const Fields &fields) {
    string object;
    for (const auto &field : fields) object += (object.empty() ? "" : ",") + json_string(field.first) + ":" + field.second;
    return "{" + object + "}";
}

string json_cell(Cell cell) { return json_list({to_string(cell.first), to_string(cell.second)}); }

const int SIZE = 6, IN_A_LINE = 4;

// For luck, use std::random_device. The referee seeds it, so a game can be checked afterwards.
struct Game {
    std::map<Cell, int> owners;
    Cell last;
    int mover = 0;    // The seat that is to move.
    int winner = -1;  // Nobody yet.

    // Each legal reply, with the cell that a person clicks for it. With none left, the game is over.
    std::map<string, Cell> moves() const {
        std::map<string, Cell> legal;
        for (int y = 0; y < SIZE && winner < 0; y++)
            for (int x = 0; x < SIZE; x++)
                if (!owners.count({x, y})) legal[char('a' + x) + to_string(y + 1)] = {x, y};
        return legal;
    }

    // Makes one of moves().
    void play(const string &move) {
        last = moves().at(move);
        const int x = last.first, y = last.second;
        owners[last] = mover;
        for (Cell step : {Cell{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
            const int dx = step.first, dy = step.second;
            string line;
            for (int i = -SIZE; i < SIZE; i++) line += letter({x + i * dx, y + i * dy}, mover);
            if (line.find(string(IN_A_LINE, 'X')) != string::npos) winner = mover;
        }
        mover = 1 - mover;
    }

    char letter(Cell cell, int seat) const { return !owners.count(cell) ? '.' : owners.at(cell) == seat ? 'X' : 'O'; }

    string row(int y, int seat) const {
        string letters;
        for (int x = 0; x < SIZE; x++) letters += letter({x, y}, seat);
        return letters;
    }

    // The mover's game.in.
    string request() const {
        string rows;
        for (int y = 0; y < SIZE; y++) rows += row(y, mover) + "\n";
        return rows;
    }

    // The board, for replays and for people who play.
    string scene() const {
        std::vector<string> grid, columns, rows;
        for (int i = 0; i < SIZE; i++) {
            grid.push_back(json_string(row(i, 0)));
            columns.push_back(json_string(string(1, 'a' + i)));
            rows.push_back(to_string(i + 1));
        }
        return json_object({
            {"grid", json_list(grid)},
            {"legend", R"({"X": {"shape": "cross", "seat": 0}, "O": {"shape": "ring", "seat": 1}})"},
            {"columns", json_list(columns)},
            {"rows", json_list(rows)},
            {"marks", owners.empty() ? "[]" : json_list({json_cell(last)})},
            {"caption", json_string(moves().empty() ? "The game is over" : mover == 0 ? "X to move" : "O to move")},
        });
    }

    // A number for each seat. The higher one wins.
    string scores() const { return json_object({{"0", to_string(winner == 0)}, {"1", to_string(winner == 1)}}); }
};

void answer(const Game &game, const string &command, Fields message) {
    message["command"] = json_string(command);
    string shown = message["display"] = json_object({{"scene", game.scene()}});
    // Nothing is hidden in this game. In one with secrets, give each seat a view of its own.
    message["views"] = json_object({{"0", shown}, {"1", shown}});
    std::cout << json_object(message) << "\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<" << std::endl;
}

// The response in a line such as {"0":{"response":"c3\n","verdict":"OK"}}, with single spaces between its words.
// Other escapes stay as they are, so a reply that has any matches no move.
string response_in(const string &line) {
    const string key = "\"response\":\"";
    string words;
    bool after_space = false;
    for (size_t i = line.find(key) + key.size(); i < line.size() && line[i] != '"'; i++) {
        string next = line[i] == '\\' ? line.substr(i++, 2) : line.substr(i, 1);
        bool is_space = next == " " || next == "\\n" || next == "\\r" || next == "\\t";
        if (!is_space) words += (after_space && !words.empty() ? " " : "") + next;
        after_space = is_space;
    }
    return words;
}

int main() {
    string line;
    std::getline(std::cin, line);  // The first line holds an empty log. Each later one holds the newest reply.
    Game game;
    for (auto moves = game.moves(); !moves.empty(); moves = game.moves()) {
        string seat = to_string(game.mover);
        std::vector<string> choices;
        for (const auto &move : moves)
            choices.push_back(json_object({{"move", json_string(move.first)}, {"at", json_cell(move.second)}}));
        answer(game, "request",
               {{"content", json_object({{seat, json_string(game.request())}})},
                {"choices", json_object({{seat, json_list(choices)}})}});
        if (!std::getline(std::cin, line)) return 0;
        string reply = response_in(line);
        if (!moves.count(reply)) {
            string why = json_string("wrote '" + reply.substr(0, 20) + "', which is not a legal move");
            answer(game, "finish", {{"content", game.scores()}, {"illegal", json_object({{seat, why}})}});
            return 0;
        }
        game.play(reply);
    }
    answer(game, "finish", {{"content", game.scores()}});
}
