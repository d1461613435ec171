// Stack unwinding: each guard is destroyed as an exception passes through.
// The last expression throws something that main does not catch.
#include <cctype>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

struct SyntaxError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Guard {
    int pending = std::uncaught_exceptions();

public:
    Guard() = default;
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() {
        if (std::uncaught_exceptions() > pending) std::cout << "[unwound] ";
    }
};

// expr ::= digit | '(' expr op expr ')'
int parse(std::istream& in) {
    Guard guard;
    char c = '?', op = '?';
    in >> c;
    if (std::isdigit(static_cast<unsigned char>(c))) return c - '0';
    if (c != '(') throw SyntaxError(std::string("unexpected ") + c);
    const int left = parse(in);
    in >> op;
    const int right = parse(in);
    if (!(in >> c) || c != ')') throw SyntaxError("missing )");
    if (op == '/' && right == 0) throw std::domain_error("division by zero");
    return op == '+' ? left + right : op == '*' ? left * right : left / right;
}

void run(const std::string& text) try {
    std::istringstream in(text);
    std::cout << text << std::endl;
    std::cout << parse(in) << std::endl;
} catch (const SyntaxError& e) {
    std::cout << e.what() << std::endl;
}

int main() {
    for (const char* text : {"((1+2)*(8/2))", "(1+(2*x))", "(3*(4+5)", "(1+(6/(0*9)))"}) run(text);
}
