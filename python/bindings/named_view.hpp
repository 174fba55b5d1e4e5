// Views, concepts and lists of concepts as Python holds them.
#pragma once

#include <atomic>

#include "strings.hpp"

namespace closura::python {

struct NamedView {
  explicit NamedView(View given) : view(std::move(given)) {}
  NamedView(const NamedView&) = delete;

  const View view;
  // Set whenever Python reads an extent, so that a running search knows to supply them.
  const std::shared_ptr<std::atomic<bool>> is_extent_read = std::make_shared<std::atomic<bool>>();
  // Those of view.context().
  Strings objects{view.context().objects(), "object"};
  Strings attributes{view.context().attributes(), "attribute"};

  SideStrings extents{view.extents()};
  SideStrings intents{view.intents()};
};

// A reference to a view's Python object, which is what a pickle stores.
class ViewRef {
 public:
  explicit ViewRef(NamedView& named) : object_(nb::find(named)), named_(&named) {}

  NamedView& operator*() const { return *named_; }
  NamedView* operator->() const { return named_; }

 private:
  nb::object object_;
  NamedView* named_;
};

// A concept of view.context(). Unless its extent came with it, that is derived on demand.
struct NamedConcept {
  ViewRef named;
  Indices intent;
  Index support;
  Indices extent;

  Indices derive_extent() const { return named->view.context().extent_of(intent); }
};

// Many concepts of view.context().
struct ConceptList {
  Buffer<Index> supports;
  Lists intents;
  Lists extents;  // For all of them, or for none.

  std::size_t size() const { return supports.size(); }
  void push_back(std::span<const Index> intent, Index support) {
    supports.push_back(support);
    intents.push_back(intent);
  }
};

void bind_named_views(nb::module_& module);
void bind_concept(nb::module_& module);
void bind_concept_list(nb::module_& module);

}  // namespace closura::python
