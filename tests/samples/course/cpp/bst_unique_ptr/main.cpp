#include <functional>
#include <iostream>
#include <string>

#include "search_tree.hpp"

int main() {
    ds::SearchTree<std::string> words;
    for (std::string w; std::cin >> w;) words.insert(std::move(w));
    words.each([](const auto& w) { std::cout << w << ' '; });
    std::cout << "\nheight " << words.height() << '\n';

    ds::SearchTree<int, std::greater<>> numbers;
    for (int n : {5, 2, 8, 1, 9, 3}) numbers.insert(n);
    numbers.each([rank = 0](int n) mutable { std::cout << ++rank << ": " << n << '\n'; });
}
