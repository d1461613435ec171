// Lecture demo: where merge sort copies and where it moves.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <utility>

class Buffer {
  std::size_t size_;
  int* data_;

 public:
  inline static int copies = 0, moves = 0, alive = 0;

  Buffer(const int* first, const int* last) : size_(last - first), data_(new int[size_]) {
    std::copy(first, last, data_);
    ++alive;
  }
  Buffer(const Buffer& o) : Buffer(o.begin(), o.end()) { ++copies; }
  Buffer(Buffer&& o) noexcept
      : size_(std::exchange(o.size_, 0)), data_(std::exchange(o.data_, nullptr)) {
    ++moves;
    ++alive;
  }
  Buffer& operator=(const Buffer& o) { return *this = Buffer(o); }
  Buffer& operator=(Buffer&& o) noexcept {
    std::swap(size_, o.size_);
    std::swap(data_, o.data_);
    ++moves;
    return *this;
  }
  ~Buffer() {
    delete[] data_;
    --alive;
  }
  int* begin() const { return data_; }
  int* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
};

Buffer sorted(Buffer b) {
  if (b.size() < 2) return b;
  int* mid = b.begin() + b.size() / 2;
  Buffer left = sorted({b.begin(), mid});
  Buffer right(mid, b.end());
  right = sorted(std::move(right));
  std::merge(left.begin(), left.end(), right.begin(), right.end(), b.begin());
  return b;
}

Buffer countdown(int n) {
  if (n == 0) return Buffer(&n, &n + 1);
  return countdown(n - 1);  // elided at every level
}

void report(const char* when) {
  std::cout << when << ": " << Buffer::copies << " copies, " << Buffer::moves << " moves, "
            << Buffer::alive << " alive\n";
}

int main() {
  const int raw[] = {8, 3, 9, 1, 6, 2, 7, 4};
  Buffer input(std::begin(raw), std::end(raw));
  for (int x : sorted(input)) std::cout << x << ' ';
  report("\nafter sorting");
  Buffer one = countdown(5);
  report("after countdown");
}
