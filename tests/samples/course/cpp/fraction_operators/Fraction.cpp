#include "Fraction.h"

namespace {
long euclid(long a, long b) { return b == 0 ? a : euclid(b, a % b); }
}

Fraction::Fraction(long n, long d) : num(n / euclid(n, d)), den(d / euclid(n, d)) {}

Fraction Fraction::operator^(int exponent) const {
	if (exponent < 0) return ~*this ^ -exponent;
	if (exponent == 0) return 1;
	return *this * (*this ^ (exponent - 1));
}

Fraction operator+(const Fraction &a, const Fraction &b) {
	return Fraction(a.num * b.den + b.num * a.den, a.den * b.den);
}
