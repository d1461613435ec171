// Recursion that the compiler can do, next to the same recursion at run time.
#include <array>
#include <iostream>
#include <string>
#include <type_traits>
#include <vector>

constexpr unsigned long choose(unsigned n, unsigned k) {
    return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);
}
static_assert(choose(6, 3) == 20, "row six of the triangle");

template <unsigned N>
struct Factorial {
    static unsigned long get() { return N * Factorial<N - 1>::get(); }
};
template <>
struct Factorial<0> {
    static unsigned long get() { return 1; }
};

void print() { std::cout << '\n'; }

template <class First, class... Rest>
void print(const First& first, const Rest&... rest) {
    std::cout << first << (sizeof...(rest) ? " " : "");
    print(rest...);
}

template <class T>
auto total(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return value;
    } else {
        decltype(total(value[0])) sum{};
        for (const auto& part : value) sum += total(part);
        return sum;
    }
}

auto triangle(int n) {
    if (n == 0) return 0;
    return n + triangle(n - 1);
}

int main() {
    std::array<unsigned long, choose(9, 1)> row{};
    for (unsigned k = 0; k < row.size(); ++k) row[k] = choose(8, k);
    std::vector<std::vector<double>> grid{{1.5, 2}, {}, {3, 4, 0.25}};
    print("row sum", total(row), std::string("grid sum"), total(grid));
    print("10! =", Factorial<10>::get(), '/', triangle(300));
}
