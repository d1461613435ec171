#include <initializer_list>
#include <iostream>
#include <memory>
#include <vector>

// Each node builds, copies and updates its own children.
template <typename T, T (*Combine)(T, T)>
class Segment {
 public:
  Segment(std::initializer_list<T> values) : Segment(values.begin(), 0, int(values.size())) {}

  Segment(const T* values, int lo, int hi)
      : lo_(lo),
        hi_(hi),
        left_(hi - lo > 1 ? new Segment(values, lo, (lo + hi) / 2) : nullptr),
        right_(hi - lo > 1 ? new Segment(values, (lo + hi) / 2, hi) : nullptr),
        value_(left_ ? Combine(left_->value_, right_->value_) : values[lo]) {}

  Segment(const Segment& o) : lo_{o.lo_}, hi_{o.hi_}, value_{o.value_} {
    if (o.left_) {
      left_ = std::make_unique<Segment>(*o.left_);
      right_ = std::make_unique<Segment>(*o.right_);
    }
  }

  T operator()(int from, int to) const& {
    if (from <= lo_ && hi_ <= to) return value_;
    if (to <= left_->hi_) return (*left_)(from, to);
    if (from >= right_->lo_) return (*right_)(from, to);
    return Combine((*left_)(from, to), right_->operator()(from, to));
  }

  Segment& Set(int index, const T& value) {
    if (left_) (index < left_->hi_ ? left_ : right_)->Set(index, value);
    value_ = left_ ? Combine(left_->value_, right_->value_) : value;
    return *this;
  }

 private:
  const int lo_, hi_;
  std::unique_ptr<Segment> left_, right_;
  T value_;
};

int Add(int a, int b) { return a + b; }
char Later(char a, char b) { return a < b ? b : a; }

int main() {
  Segment<int, Add> sums{5, 1, 4, 9, 2, 6, 3};
  auto before = sums;
  sums.Set(2, 40).Set(5, -6);
  std::cout << before(1, 6) << " became " << sums(1, 6) << '\n';
  const Segment<char, Later> letters{'s', 'e', 'g', 'm', 'e', 'n', 't'};
  std::cout << letters(1, 5) << letters(0, 7) << '\n';
}
