#ifndef ALGO_SORTING_H
#define ALGO_SORTING_H

#include <algorithm>
#include <functional>
#include <iterator>

namespace cs::algo
{
    template <class It, class Compare = std::less<>>
    void quicksort(It first, It last, Compare less = {})
    {
        if (first == last) return;
        const auto pivot = *std::next(first, std::distance(first, last) / 2);
        It low = std::partition(first, last, [=](const auto& x) { return less(x, pivot); });
        It high = std::partition(low, last, [&](const auto& x) { return !less(pivot, x); });
        quicksort(first, low, less);
        quicksort<It, Compare>(high, last, less);
    }

    template <class It>
    bool contains(It first, It last, const typename std::iterator_traits<It>::value_type& key)
    {
        if (first == last) return false;
        It mid = std::next(first, std::distance(first, last) / 2);
        if (key < *mid) return algo::contains(first, mid, key);
        return *mid == key || algo::contains(++mid, last, key);
    }
}

#endif
