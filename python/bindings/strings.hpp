// Names as Python strings.
#pragma once

#include <unordered_map>

#include "bindings.hpp"
#include "closura/context/view.hpp"

namespace closura::python {

using NameTuple = nb::typed<nb::tuple, nb::str, nb::ellipsis>;

// Between indices and Python strings, each of which is made once. It needs the GIL.
class Strings {
 public:
  Strings(const Names& names, const char* noun) : names_(names), noun_(noun) {}

  NameTuple at(std::span<const Index> indices);
  NameTuple all();
  // Throws InputError for a name that nothing has, or that several have.
  Indices find(const NameList& wanted);

 private:
  const Names& names_;
  const char* noun_;
  std::vector<nb::object> strings_;
  std::unordered_map<std::string, Index> places_;
};

// Derived sets in the user's terms: a tuple of names, or a dictionary with one for each part.
class SideStrings {
 public:
  explicit SideStrings(Side side) : side_(std::move(side)), strings_(*side_.names, "name") {}

  nb::object at(std::span<const Index> derived);

 private:
  Side side_;
  Strings strings_;
};

}  // namespace closura::python
