#include "../include/circuit.h"

double Series::ohms() const { return a->ohms() + b->ohms(); }

void Series::print(std::ostream& os) const { os << '(' << *a << symbol() << *b << ')'; }

double Parallel::ohms() const {
    const double product = a->ohms() * b->ohms();
    return product / Series::ohms();
}
