// Included at the end of search_tree.hpp.
namespace ds {

template <typename T, typename Less>
typename SearchTree<T, Less>::Link SearchTree<T, Less>::insert(Link at, T&& value) {
    if (!at) return std::make_unique<Node>(std::move(value));
    if (Less{}(value, at->value))
        at->left = insert(std::move(at->left), std::move(value));
    else if (Less{}(at->value, value))
        at->right = insert(std::move(at->right), std::move(value));
    return at;
}

template <typename T, typename Less>
int SearchTree<T, Less>::height(const Link& at) noexcept {
    return at ? 1 + std::max(height(at->left), height(at->right)) : 0;
}

template <typename T, typename Less>
template <typename F>
void SearchTree<T, Less>::each(const Node* at, F&& visit) const {
    if (at == nullptr) return;
    each(at->left.get(), visit);
    visit(at->value);
    each(at->right.get(), std::forward<F>(visit));
}

}  // namespace ds
