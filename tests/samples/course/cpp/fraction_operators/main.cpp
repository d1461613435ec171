#include <iostream>
#include <vector>
#include "Fraction.h"

using std::cout;
using std::endl;

Fraction harmonic(int n) {
	if (n == 1) return 1;
	return harmonic(n - 1) + Fraction(1, n);
}

// Evaluates a0 + 1/(a1 + 1/(a2 + ...))
Fraction continued(std::vector<int>::const_iterator at, std::vector<int>::const_iterator end) {
	if (at + 1 == end) return {*at, 1};
	return *at + ~continued(at + 1, end);
}

int main() {
	const std::vector<int> pi = {3, 7, 15, 1, 292};
	cout << "H(12) = " << harmonic(12) << endl;
	Fraction approx = continued(pi.begin(), pi.end());
	cout << approx << " is about " << static_cast<double>(approx) << endl;
	cout << (Fraction(2, 3) ^ 5) << " and " << (Fraction(2, 3) ^ -2) << endl;
	return 0;
}
