#include <deque>
#include <iostream>
#include <list>
#include <string>

#include "algo/sorting.h"

int main()
{
    std::list<std::string> birds{"wren", "heron", "kingfisher", "owl", "swift", "plover"};
    cs::algo::quicksort(birds.begin(), birds.end(),
                        [](const auto& a, const auto& b) { return a < b; });
    std::copy(birds.cbegin(), birds.cend(), std::ostream_iterator<std::string>(std::cout, " "));

    std::deque<int> numbers{14, 3, 27, 3, 9, 41, 20};
    cs::algo::quicksort(numbers.rbegin(), numbers.rend());
    std::cout << '\n';
    for (int n : numbers) std::cout << n << ' ';

    const int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    std::cout << std::boolalpha << '\n'
              << cs::algo::contains(primes, primes + 8, 13) << ' '
              << cs::algo::contains(birds.begin(), birds.end(), "robin") << '\n';
}
