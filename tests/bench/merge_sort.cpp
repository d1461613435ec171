// A merge sort of n scrambled numbers, for the cost of counting work.

#include <string>
#include <vector>

using Items = std::vector<int>;

Items merge(const Items &left, const Items &right) {
    Items merged;
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < left.size() || j < right.size()) {
        bool takesLeft = j == right.size() || (i < left.size() && left[i] <= right[j]); // COUNTED
        merged.push_back(takesLeft ? left[i++] : right[j++]);
    }
    return merged;
}

Items sort(const Items &items) {
    if (items.size() < 2) {
        return items;
    }
    auto middle = items.begin() + items.size() / 2;
    return merge(sort(Items(items.begin(), middle)), sort(Items(middle, items.end())));
}

int run(int size) {
    Items items;
    for (int i = 0; i < size; i++) {
        items.push_back(i * 7919 % 65537);
    }
    return sort(items)[0];
}

int main(int count, char **words) {
    return count == 2 ? run(std::stoi(words[1])) : 1;
}
