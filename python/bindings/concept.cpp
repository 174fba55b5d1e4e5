// A single concept.
#include "closura/error.hpp"
#include "closura/lattice/measures.hpp"
#include "named_view.hpp"

namespace closura::python {
namespace {

bool have_one_lattice(const NamedConcept& left, const NamedConcept& right) {
  const View& first = left.named->view;
  const View& second = right.named->view;
  return &first == &second ||
         (first.kind() == second.kind() && first.context() == second.context());
}

bool is_subconcept(const NamedConcept& lower, const NamedConcept& upper) {
  if (!have_one_lattice(lower, upper))
    throw InputError("these concepts are of different contexts, so neither is above the other");
  return lower.named->view.is_reversed() ? std::ranges::includes(upper.intent, lower.intent)
                                         : std::ranges::includes(lower.intent, upper.intent);
}

Measurer measurer_for(const View& view, Measure measure, const RunControl& control = {}) {
  require_meaningful(measure, view);
  return Measurer(view.context(), control);
}

double stability_of(const NamedConcept& formal) {
  return run_job({{}, nb::none()}, [&](const RunControl& control) {
    return measurer_for(formal.named->view, Measure::stability, control)
        .stability(formal.derive_extent())
        .value;
  });
}

}  // namespace

void bind_concept(nb::module_& module) {
  using Self = const NamedConcept&;
  const auto extent = [](Self self) {
    self.named->is_extent_read->store(true, std::memory_order_relaxed);
    return nb::borrow<nb::any>(self.extent.size() == self.support
                                   ? self.named->extents.at(self.extent)
                                   : self.named->extents.at(self.derive_extent()));
  };
  const auto intent = [](Self self) {
    return nb::borrow<nb::any>(self.named->intents.at(self.intent));
  };
  nb::class_<NamedConcept>(module, "Concept",
                           "The objects that share some attributes, and all that they share.")
      .def("__init__",
           [](NamedConcept* self, NamedView& named, Indices attributes, Index support) {
             new (self) NamedConcept{ViewRef(named), std::move(attributes), support};
           })
      .def_prop_ro("extent", extent, "The objects: a tuple of names, or a dict of such tuples.")
      .def_prop_ro("intent", intent, "The attributes: a tuple of names, or a dict of such tuples.")
      .def_prop_ro(
          "support", [](Self self) { return self.named->view.support(self.support); },
          "The number of objects.")
      .def_prop_ro("stability", stability_of,
                   "The share of the subsets of the extent that have the same intent.")
      .def_prop_ro(
          "chance",
          [](Self self) {
            return measurer_for(self.named->view, Measure::chance)
                .chance(self.intent, self.support)
                .value;
          },
          "The chance of at least this support, were the attributes independent.")
      .def("__iter__",
           [=](Self self) -> nb::typed<nb::iterator, nb::any> {
             return nb::iter(nb::make_tuple(extent(self), intent(self)));
           })
      .def("__repr__",
           [=](Self self) {
             return nb::str("Concept(extent={!r}, intent={!r})").format(extent(self), intent(self));
           })
      .def(
          "__eq__",
          [](Self self, nb::handle other) {
            NamedConcept* formal = nullptr;
            return nb::try_cast(other, formal) && formal != nullptr &&
                   self.intent == formal->intent && have_one_lattice(self, *formal);
          },
          "other"_a.none())
      .def("__hash__", [](Self self) { return hash_of(std::span<const Index>(self.intent)) >> 4; })
      .def("__le__", is_subconcept, nb::is_operator())
      .def(
          "__lt__",
          [](Self self, Self other) {
            return is_subconcept(self, other) && self.intent != other.intent;
          },
          nb::is_operator())
      .def("__reduce__", [](Self self) -> nb::typed<nb::tuple, nb::any, nb::any> {
        return nb::make_tuple(nb::type<NamedConcept>(),
                              nb::make_tuple(nb::find(*self.named), self.intent, self.support));
      });
}

}  // namespace closura::python
