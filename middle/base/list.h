#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "middle/base/arena.h"

namespace shale {

// A read-only span that also binds to a braced list, for parameters.
template <typename T>
class View : public std::span<const T> {
 public:
  using std::span<const T>::span;
  constexpr View(std::span<const T> items) : std::span<const T>(items) {}
  constexpr View(std::initializer_list<T> items) : std::span<const T>(items.begin(), items.end()) {}
};

// A growing array in an arena. Growth leaves the old elements in place, so an earlier reference or
// span can still be read, though writes through it are lost. Copies share their elements.
template <typename T>
class List {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit List(Arena& arena) : arena_(&arena) {}
  List(Arena& arena, size_t capacity)
      : data_(arena.Allocate<T>(capacity)),
        capacity_(static_cast<uint32_t>(capacity)),
        arena_(&arena) {}

  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) const {
    assert(index < size_);
    return data_[index];
  }
  T& front() const { return (*this)[0]; }
  T& back() const { return (*this)[size_ - 1]; }
  std::span<T> span() const { return {data_, size_}; }

  void push_back(const T& item) {
    if (size_ == capacity_) [[unlikely]]
      Grow(size_ + 1);
    new (data_ + size_++) T(item);
  }
  // Appends `make()`, which must not use this list, and builds it where it will lie. Copying a
  // record just after writing parts of it stalls the processor.
  void push_back_from(auto make) {
    if (size_ == capacity_) [[unlikely]]
      Grow(size_ + 1);
    new (data_ + size_++) T(make());
  }
  void append(View<T> items) {
    reserve(size_ + items.size());
    for (const T& item : items) new (data_ + size_++) T(item);
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }
  void reserve(size_t capacity) {
    if (capacity > capacity_) Grow(capacity);
  }
  // New elements are value-initialised.
  void resize(size_t size) {
    reserve(size);
    for (size_t i = size_; i < size; ++i) new (data_ + i) T();
    size_ = static_cast<uint32_t>(size);
  }

 private:
  [[gnu::noinline]] void Grow(size_t least) {
    // Room that is never touched costs nothing, so a long list grows fast and is copied seldom.
    const size_t factor = capacity_ >= 64 && capacity_ < 65536 ? 4 : 2;
    const size_t usual = capacity_ == 0 ? 4 : factor * capacity_;
    capacity_ = static_cast<uint32_t>(least > usual ? least : usual);
    T* grown = arena_->Allocate<T>(capacity_);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    if (size_ != 0)
      std::memcpy(static_cast<void*>(grown), static_cast<void*>(data_), size_ * sizeof(T));
    data_ = grown;
  }

  T* data_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
  Arena* arena_;
};

}  // namespace shale
