#ifndef FRACTION_H_
#define FRACTION_H_
#include <ostream>

class Fraction {
public:
	Fraction(long n = 0, long d = 1);
	Fraction operator*(const Fraction &rhs) const { return {num * rhs.num, den * rhs.den}; }
	Fraction operator~() const { return Fraction(den, num); }
	Fraction operator^(int exponent) const;
	explicit operator double() const { return double(num) / den; }
	friend Fraction operator+(const Fraction &a, const Fraction &b);
	friend std::ostream &operator<<(std::ostream &os, const Fraction &f) {
		return os << f.num << "/" << f.den;
	}

private:
	long num, den;
};
#endif
