// Lattices, diagrams and reports. Python numbers concepts from the user's top down.
#include "closura/error.hpp"
#include "closura/io/lattice_writer.hpp"
#include "closura/io/read_table.hpp"
#include "closura/lattice/add_objects.hpp"
#include "closura/lattice/upright.hpp"
#include "closura/report/report.hpp"
#include "closura/report/write_diagram.hpp"
#include "named_view.hpp"
#include "packing.hpp"

namespace closura::python {
namespace {

struct NamedLattice {
  NamedLattice(NamedView& view, const Lattice& derived)
      : named(view), lattice(derived), upright(derived, view.view) {}

  void require(std::span<const ConceptId> ids) const {
    require_below(ids, lattice.size(), "concept");
  }

  ViewRef named;
  Lattice lattice;
  UprightLattice upright;
};

nb::bytes pack_lattice(const NamedLattice& self) {
  const Lattice::Parts& parts = self.lattice.parts();
  Packer packer;
  packer.value(parts.min_support);
  packer.value(parts.max_support);
  packer.value(parts.is_aoc_poset);
  packer.matrix(parts.intents);
  packer.array(parts.supports);
  packer.array(parts.lower_starts);
  packer.array(parts.lower);
  return packer.finish();
}

NamedLattice unpack_lattice(NamedView& named, const nb::bytes& bytes) {
  Unpacker from(bytes);
  Lattice::Parts parts{from.value<Index>(),
                       from.value<Index>(),
                       from.value<bool>(),
                       from.matrix(),
                       from.array<Buffer<Index>>(),
                       from.array<Buffer<std::size_t>>(),
                       from.array<Buffer<ConceptId>>()};
  return {named, Lattice::from_parts(named.view.context(), std::move(parts))};
}

// Pairs of a lower and an upper concept, one after another.
NumpyVector<ConceptId> edges_of(const NamedLattice& self) {
  Buffer<ConceptId> edges;
  edges.reserve(2 * self.lattice.edge_count());
  for (ConceptId upper = 0; upper < self.lattice.size(); ++upper) {
    for (const ConceptId lower : self.upright.neighbours(upper, false)) {
      edges.push_back(lower);
      edges.push_back(upper);
    }
  }
  return to_numpy(std::move(edges));
}

ConceptList list_of(const NamedLattice& self, ConceptId first, Index count) {
  const nb::gil_scoped_release release;
  ConceptList list;
  for (ConceptId id = first; id < self.lattice.size() && id - first < count; ++id)
    list.push_back(self.lattice.intent(self.upright.turned(id)),
                   self.lattice.support(self.upright.turned(id)));
  return list;
}

Document graph_of(const NamedLattice& self, const std::string& format, bool with_extents) {
  return {[=, lattice = self.lattice, view = self.named->view](Output& output,
                                                               const RunControl& control) {
    write_lattice(lattice, view, format, with_extents, output, control);
  }};
}

Document picture_of(const Diagram& diagram, const std::string& format, const std::string& title) {
  return {[=](Output& output, const RunControl& control) {
    write_diagram(diagram, format, title, output, control);
  }};
}

Notes report(const ParsedTable& data, const TableOptions& reading,
             std::optional<Index> max_concepts, std::uint64_t seed, File& file, const Run& run) {
  return run_job(run, [&](const RunControl& control) {
    return write_report(data, {reading, max_concepts, seed}, *file.output, control);
  });
}

void bind_diagram(nb::module_& module) {
  module.def("diagram_formats", diagram_formats);
  module.def("report", report, "data"_a, "reading"_a, "max_concepts"_a.none(), "seed"_a, "file"_a,
             "run"_a);
  nb::class_<Diagram>(module, "Diagram")
      .def(
          "__init__",
          [](Diagram* self, const NamedView& named, Index min_support, bool aoc,
             std::optional<Index> max_concepts, std::uint64_t seed, const Run& run) {
            const DiagramOptions options{
                min_support, aoc, max_concepts, seed,
                "Choose another part with diagram(min_support=, max_concepts= or aoc=)."};
            new (self) Diagram(run_job(run, [&](const RunControl& control) {
              return make_diagram(named.view, options, control);
            }));
          },
          "view"_a, "min_support"_a, "aoc"_a, "max_concepts"_a.none(), "seed"_a, "run"_a)
      .def_prop_ro("size", [](const Diagram& self) { return self.nodes.size(); })
      .def_ro("note", &Diagram::note)
      .def_ro("is_cut_short", &Diagram::is_cut_short)
      .def("picture", picture_of);
}

}  // namespace

void bind_lattices(nb::module_& module) {
  using Self = const NamedLattice&;
  nb::class_<NamedLattice>(module, "Lattice")
      .def_static("build",
                  [](NamedView& named, Index min_support, bool aoc, const Run& run) {
                    return NamedLattice{named, run_job(run, [&](const RunControl& control) {
                                          return lattice_of(named.view, min_support, aoc, control);
                                        })};
                  })
      .def_static("unpack", unpack_lattice)
      .def("grown",
           [](Self self, const NamedView& added, NamedView& both, const Run& run) {
             return NamedLattice{
                 both, run_job(run, [&](const RunControl& control) {
                   return add_objects(self.lattice, self.named->view, added.view, control).lattice;
                 })};
           })
      .def("pack", pack_lattice)
      .def_prop_ro("size", [](Self self) { return self.lattice.size(); })
      .def_prop_ro("edge_count", [](Self self) { return self.lattice.edge_count(); })
      .def("concepts", list_of)
      .def("edges", edges_of)
      .def("neighbours",
           [](Self self, ConceptId id, bool are_upper) {
             self.require({&id, 1});
             return self.upright.neighbours(id, are_upper);
           })
      .def("find",
           [](Self self, const NamedConcept& formal) {
             const Context& context = self.lattice.context();
             if (&*formal.named != &*self.named && formal.named->view.context() != context)
               return std::optional<ConceptId>();
             return self.upright.turned(self.lattice.find(formal.intent, formal.support));
           })
      .def("bound",
           [](Self self, const Indices& ids, bool is_join) {
             self.require(ids);
             return self.upright.bound(ids, is_join);
           })
      .def("irreducibles",
           [](Self self, bool of_joins) { return self.upright.irreducibles(of_joins); })
      .def("graph", graph_of);
  bind_diagram(module);
}

}  // namespace closura::python
