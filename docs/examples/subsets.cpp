#include <iostream>
#include <vector>

int subsets(int n, std::vector<int> &chosen) {
    if (n == 0) return 1;
    int without = subsets(n - 1, chosen);
    chosen.push_back(n);
    int with = subsets(n - 1, chosen);
    chosen.pop_back();
    return without + with;
}

int main() {
    std::vector<int> chosen;
    std::cout << subsets(2, chosen) << " subsets\n";
}
