#include <cassert>
#include <iostream>
#include <map>
#include <string>
#include <utility>

// A base class that remembers answers; the derived class supplies compute().
template <class Derived, class Result>
class Memoised {
    std::map<std::pair<size_t, size_t>, Result> known;

public:
    const Result& get(size_t i, size_t j) {
        if (auto it = known.find({i, j}); it != known.end()) return it->second;
        Result r = static_cast<Derived*>(this)->compute(i, j);
        return known.emplace(std::pair{i, j}, std::move(r)).first->second;
    }
    size_t stored() const { return known.size(); }
};

struct Lcs : Memoised<Lcs, std::string> {
    std::string a, b;
    Lcs(std::string x, std::string y) : a(x), b(y) {}

    std::string compute(size_t i, size_t j) {
        assert(i <= a.size() && j <= b.size());
        if (i == a.size() || j == b.size()) return {};
        if (a[i] == b[j]) return a[i] + get(i + 1, j + 1);
        const std::string& skipA = get(i + 1, j);
        const std::string& skipB = get(i, j + 1);
        return skipA.size() >= skipB.size() ? skipA : skipB;
    }
};

static long gridPaths(int rows, int cols) {
    static std::map<std::pair<int, int>, long> memo;
    if (rows == 0 || cols == 0) return 1;
    long& slot = memo[{rows, cols}];
    if (slot == 0) slot = gridPaths(rows - 1, cols) + gridPaths(rows, cols - 1);
    return slot;
}

// Initialised before main runs.
const long kCityRoutes = gridPaths(8, 8);

int main() {
    Lcs problem("recursively", "precursory");
    std::cout << problem.get(0, 0) << " from " << problem.stored() << " subproblems\n";

    struct Local {
        static std::string spaced(const std::string& s) {
            return s.size() < 2 ? s : s.substr(0, 1) + "-" + spaced(s.substr(1));
        }
    };
    std::cout << Local::spaced(problem.get(0, 0)) << '\n' << kCityRoutes << " routes\n";
}
