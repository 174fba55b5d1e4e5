// What the parts of the module share. The module is private: python/closura gives it its shape.
#pragma once

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "closura/bits/buffer.hpp"
#include "closura/bits/words.hpp"
#include "closura/io/read_table.hpp"
#include "closura/io/records.hpp"
#include "job.hpp"

namespace closura::python {

using namespace nb::literals;

template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <class T>
using NumpyVector = nb::ndarray<nb::numpy, T, nb::ndim<1>>;

template <class T>
std::span<const T> span_of(const Vector<T>& vector) {
  return {vector.data(), vector.size()};
}

// Without a copy.
template <class T>
NumpyVector<T> to_numpy(Buffer<T> values) {
  auto* const kept = new Buffer<T>(std::move(values));
  const nb::capsule owner(kept, [](void* own) noexcept { delete static_cast<Buffer<T>*>(own); });
  return NumpyVector<T>(kept->data(), {kept->size()}, owner);
}

// Lists of indices, laid out as the rows of a CSR matrix.
struct Lists {
  Buffer<std::int64_t> starts{0};
  Buffer<Index> items;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Index> operator[](std::size_t i) const {
    return {items.data() + starts[i], items.data() + starts[i + 1]};
  }
  void push_back(std::span<const Index> list) {
    items.resize(items.size() + list.size());
    std::copy_backward(list.begin(), list.end(), items.end());
    starts.push_back(static_cast<std::int64_t>(items.size()));
  }
};

inline auto to_numpy(Lists lists) {
  return std::pair(to_numpy(std::move(lists.starts)), to_numpy(std::move(lists.items)));
}

// A FileOutput that can be given up at once, since a traceback may keep its owner alive.
struct File {
  std::unique_ptr<FileOutput> output;
};

using GivenNames = std::optional<NameList>;

inline ParsedTable data_of(Context context) { return {"the table", "Python", std::move(context)}; }

inline std::string string_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// Something that the library can write as text.
struct Document {
  std::function<void(Output&, const RunControl&)> write;
};

// A result that the library can write as records, and as text for people.
struct Results {
  std::function<void(RecordWriter&, const RunControl&)> records;
  Document text;
  std::size_t size;
};

// From one function that takes either a RecordWriter or an Output.
template <class Write>
Results results_of(std::size_t size, Write write) {
  return {write, {write}, size};
}

void bind_results(nb::module_& module);
void bind_data(nb::module_& module);
void bind_tables(nb::module_& module);
void bind_concepts(nb::module_& module);
void bind_lattices(nb::module_& module);
void bind_implications(nb::module_& module);
void bind_errors(nb::module_& module);
void bind_hypotheses(nb::module_& module);

}  // namespace closura::python
