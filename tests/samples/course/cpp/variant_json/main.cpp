#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

using namespace std::string_literals;

struct Value;
using Array = std::vector<Value>;
struct Value {
    std::variant<int, std::string, Array> data;
};

struct Writer {
    std::string operator()(int n) const { return std::to_string(n); }
    std::string operator()(const std::string& s) const { return '"' + s + '"'; }
    std::string operator()(const Array& items) const {
        std::string out;
        for (const Value& v : items) out += (out.empty() ? "" : ", ") + std::visit(*this, v.data);
        return "[" + out + "]";
    }
};

auto depth_of(const Value& v, std::string_view wanted) -> std::optional<int> {
    if (auto s = std::get_if<std::string>(&v.data); s && *s == wanted) return 0;
    if (auto items = std::get_if<Array>(&v.data)) {
        for (const auto& item : *items) {
            if (auto d = depth_of(item, wanted)) return *d + 1;
        }
    }
    return std::nullopt;
}

int main() {
    Value inner{Array{{3}, {"needle"s}}};
    Value doc{Array{{1}, {"hay"s}, {Array{{2}, inner}}, {Array{}}}};
    std::cout << std::visit(Writer{}, doc.data) << '\n';
    for (auto word : {"hay", "needle", "pin"}) {
        std::cout << word << " at depth " << depth_of(doc, word).value_or(-1) << '\n';
    }
}
