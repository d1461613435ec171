#include <algorithm>
#include <functional>
#include <iostream>
#include <vector>
using namespace std;
typedef long long ll;
#define rep(i, n) for (int i = 0; i < (n); ++i)

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> g(n);
    rep(i, m) {
        int u, v, w;
        cin >> u >> v >> w;
        g[u].emplace_back(v, w);
    }

    // number of paths to the last vertex
    vector<ll> ways(n, -1);
    function<ll(int)> paths = [&](int u) -> ll {
        ll &r = ways[u];
        if (r >= 0) return r;
        r = u == n - 1;
        for (auto &e : g[u]) r += paths(e.first);
        return r;
    };

    // longest path: this lambda is handed to itself
    auto longest = [&g](auto &&self, int u) -> int {
        int best = 0;
        for (auto [v, w] : g[u]) best = max(best, w + self(self, v));
        return best;
    };

    rep(u, n) cout << u << ": " << paths(u) << " paths, longest " << longest(longest, u) << "\n";
}
