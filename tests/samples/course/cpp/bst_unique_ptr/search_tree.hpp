#pragma once
#include <algorithm>
#include <functional>
#include <memory>

namespace ds {

template <typename T, typename Less = std::less<T>>
class SearchTree {
    struct Node;
    using Link = std::unique_ptr<Node>;
    struct Node {
        explicit Node(T v) : value(std::move(v)) {}
        T value;
        Link left, right;
    };
    Link root_;

    static Link insert(Link at, T&& value);
    static int height(const Link& at) noexcept;

    template <typename F>
    void each(const Node* at, F&& visit) const;

public:
    void insert(T value) { root_ = insert(std::move(root_), std::move(value)); }
    [[nodiscard]] int height() const { return height(root_); }
    template <typename F>
    void each(F visit) const { each(root_.get(), visit); }
};

}  // namespace ds

#include "search_tree.tpp"
