#include <array>
#include <cstdio>
#include <tuple>

enum class Mark : char { None = '.', X = 'X', O = 'O' };

constexpr Mark operator!(Mark m) { return m == Mark::X ? Mark::O : Mark::X; }

struct Game {
    std::array<Mark, 9> cell;
    mutable long checks = 0;

    Game() { cell.fill(Mark::None); }

    bool won(Mark m) const {
        static constexpr int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                            {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
        ++checks;
        for (auto& [a, b, c] : lines)
            if (cell[a] == m and cell[b] == m and cell[c] == m) return true;
        return false;
    }

    // Returns the score for the player to move, and the best square.
    std::tuple<int, int> best(Mark turn, int alpha = -2, int beta = 2) {
        if (won(!turn)) return {-1, -1};
        int square = -1;
        for (int i = 0; i < 9 and alpha < beta; ++i) {
            if (cell[i] != Mark::None) continue;
            cell[i] = turn;
            int score;
            std::tie(score, std::ignore) = best(!turn, -beta, -alpha);
            cell[i] = Mark::None;
            if (square < 0) square = i;
            if (-score > alpha) alpha = -score, square = i;
        }
        return std::make_tuple(square < 0 ? 0 : alpha, square);
    }
};

int main() {
    Game game;
    game.cell[0] = Mark::X;
    game.cell[1] = Mark::O;
    for (Mark turn = Mark::X;; turn = !turn) {
        auto [score, square] = game.best(turn);
        if (square < 0) break;
        game.cell[square] = turn;
        std::printf("%c takes %d (score %+d)\n", static_cast<char>(turn), square, score);
    }
    std::printf("%ld positions examined\n", game.checks);
}
