#include <iomanip>
#include <iostream>

#include "include/circuit.h"

int main() {
    using std::make_shared;
    Part r100 = make_shared<Resistor>(100);
    Part ladder = r100;
    for (int rung = 0; rung < 3; ++rung) {
        ladder = make_shared<Series>(r100, make_shared<Parallel>(r100, ladder));
    }
    std::cout << *ladder << '\n';
    std::cout << std::fixed << std::setprecision(3) << ladder->ohms() << " ohms\n";
    std::cout << "owners of the resistor: " << r100.use_count() << '\n';
}
