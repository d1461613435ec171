#pragma once
#include <memory>
#include <ostream>

struct Circuit {
    virtual ~Circuit() = default;
    virtual double ohms() const = 0;
    virtual void print(std::ostream&) const = 0;
};
using Part = std::shared_ptr<const Circuit>;

inline std::ostream& operator<<(std::ostream& os, const Circuit& c) {
    c.print(os);
    return os;
}

class Resistor final : public Circuit {
    double value;

public:
    explicit Resistor(double v) : value{v} {}
    double ohms() const override { return value; }
    void print(std::ostream& os) const override { os << value; }
};

class Series : public Circuit {
protected:
    Part a, b;
    virtual char symbol() const { return '+'; }

public:
    Series(Part first, Part second) : a{std::move(first)}, b{std::move(second)} {}
    double ohms() const override;
    void print(std::ostream&) const override;
};

class Parallel : public Series {
    char symbol() const override { return '|'; }

public:
    using Series::Series;
    double ohms() const override;
};
