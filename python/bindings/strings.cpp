#include "strings.hpp"

#include <fmt/format.h>

#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura::python {
namespace {

constexpr Index kAmbiguous = std::numeric_limits<Index>::max();

}  // namespace

NameTuple Strings::at(std::span<const Index> indices) {
  strings_.resize(names_.size());
  auto tuple = nb::steal<nb::tuple>(PyTuple_New(static_cast<Py_ssize_t>(indices.size())));
  if (!tuple.is_valid()) throw nb::python_error();
  Py_ssize_t place = 0;
  for (const Index index : indices) {
    nb::object& string = strings_[index];
    if (!string.is_valid()) string = nb::cast(names_[index]);
    PyTuple_SET_ITEM(tuple.ptr(), place++, Py_NewRef(string.ptr()));
  }
  if (!indices.empty()) PyObject_GC_UnTrack(tuple.ptr());  // Strings make no cycles.
  return tuple;
}

NameTuple Strings::all() { return at(indices_below(names_.size())); }

Indices Strings::find(const NameList& wanted) {
  if (places_.empty() && !wanted.empty()) {
    for (Index i = 0; i < names_.size(); ++i) {
      const auto [place, is_new] = places_.try_emplace(names_[i], i);
      if (!is_new) place->second = kAmbiguous;
    }
  }
  Indices indices;
  for (const std::string& name : wanted) {
    const auto place = places_.find(normalized(name));
    if (place == places_.end()) {
      throw InputError(fmt::format("there is no {} {}; {}", noun_, in_quotes(name),
                                   suggest_name(name, names_.all())));
    }
    if (place->second == kAmbiguous) {
      throw InputError(
          fmt::format("several {}s are called {}; rename them", noun_, in_quotes(name)));
    }
    indices.push_back(place->second);
  }
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

nb::object SideStrings::at(std::span<const Index> derived) {
  if (side_.is_plain()) return strings_.at(derived);
  const std::vector<Indices> parts = side_.read_back(derived);
  if (side_.parts.empty()) return strings_.at(parts.front());
  nb::dict named;
  for (std::size_t i = 0; i < parts.size(); ++i)
    named[side_.parts[i].c_str()] = strings_.at(parts[i]);
  return named;
}

}  // namespace closura::python
