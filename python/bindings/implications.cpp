// Implications, association rules, exploration and agreement.
#include "closura/context/text.hpp"
#include "closura/implications/basis.hpp"
#include "closura/io/agreement_writer.hpp"
#include "closura/io/exploration_json.hpp"
#include "closura/io/implication_writer.hpp"
#include "closura/io/read_table.hpp"
#include "named_view.hpp"
#include "packing.hpp"

namespace closura::python {
namespace {

// Shared with the writers that may still be running.
struct Basis {
  std::shared_ptr<const Implications> implications;
};

Results results_of_basis(const Basis& basis, const View& view) {
  return results_of(basis.implications->size(), [basis, view](auto& to, const RunControl& control) {
    write_implications(*basis.implications, view, to, control);
  });
}

nb::bytes pack_basis(const Basis& basis) {
  const Implications& implications = *basis.implications;
  Packer packer;
  packer.value(implications.attribute_count());
  packer.value(implications.size());
  for (std::size_t i = 0; i < implications.size(); ++i) {
    packer.array(implications.premise(i));
    packer.array(implications.listed(i));
    packer.value(implications.support(i));
    packer.value(implications.implies_all(i));
  }
  return packer.finish();
}

void unpack_basis(Basis* basis, const nb::bytes& bytes) {
  Unpacker from(bytes);
  const auto implications = std::make_shared<Implications>(from.value<Index>());
  for (auto left = from.value<std::size_t>(); left > 0; --left) {
    const auto premise = from.array<Indices>();
    const auto listed = from.array<Indices>();
    const auto support = from.value<Index>();
    from.value<bool>() ? implications->add_impossible(premise, listed)
                       : implications->add(premise, listed, support);
  }
  new (basis) Basis{implications};
}

Basis find_basis(const NamedView& named, bool is_proper, Index min_support,
                 const std::string& route, const Run& run) {
  return run_job(run, [&](const RunControl& control) {
    const Context& context = named.view.context();
    return Basis{std::make_shared<Implications>(
        is_proper ? proper_premises(context, min_support, control)
                  : canonical_basis(context, {min_support, parse_basis_route(route)}, control))};
  });
}

Results find_rules(const NamedView& named, Index min_support, double min_confidence,
                   const Run& run) {
  const auto rules = run_job(run, [&](const RunControl& control) {
    return std::make_shared<Rules>(
        luxenburger_basis(named.view, {min_support, min_confidence}, control));
  });
  return results_of(rules->size(), [rules, view = named.view](auto& to, const RunControl& control) {
    write_rules(*rules, view.context(), to, control);
  });
}

void bind_agreement(nb::module_& module) {
  module.def("agreement_of_group", [](NamedView& named, const NameList& names) {
    const Indices group = named.objects.find(names);
    agreement_of(named.view, group);  // For its refusals, which should not wait for the writing.
    return results_of(1, [view = named.view, group](auto& to, const RunControl& control) {
      write_agreement(view, group, to, control);
    });
  });
  module.def("agreement_of_pairs", [](const NamedView& named, std::size_t count, const Run& run) {
    const auto pairs = run_job(run, [&](const RunControl& control) {
      return std::make_shared<Buffer<PairAgreement>>(rank_pairs(named.view, count, control));
    });
    return results_of(pairs->size(),
                      [view = named.view, pairs](auto& to, const RunControl& control) {
                        write_agreement(view, *pairs, to, control);
                      });
  });
}

void bind_exploration(nb::module_& module) {
  nb::class_<Exploration>(module, "Exploration")
      .def("__init__", [](Exploration* self,
                          const NamedView& named) { new (self) Exploration(named.view.context()); })
      .def_static("read", read_exploration)
      .def(
          "document",
          [](const Exploration& self) {
            return Document{[self](Output& to, const RunControl&) { write_exploration(self, to); }};
          })
      .def("examples",
           [](const Exploration& self) {
             return ParsedTable{"the examples", "Python", self.examples()};
           })
      .def("accepted",
           [](const Exploration& self) {
             return Basis{std::make_shared<Implications>(self.accepted())};
           })
      .def("question",
           [](Exploration& self, const Run& run) {
             const auto open = std::make_shared<Implications>(self.examples().attribute_count());
             run_job(run, [&](const RunControl& control) {
               if (const auto question = self.question(control)) open->push_back(*question);
             });
             return Basis{open};
           })
      .def("accept",
           [](Exploration& self, const Run& run) {
             run_job(run, [&](const RunControl& control) { self.accept(control); });
           })
      .def("reject", [](Exploration& self, const std::string& name, const NameList& attributes,
                        const Run& run) {
        const Counterexample object{
            normalized(name), Strings(self.examples().attributes(), "attribute").find(attributes)};
        run_job(run, [&](const RunControl& control) { self.reject(object, control); });
      });
}

}  // namespace

void bind_implications(nb::module_& module) {
  nb::class_<Basis>(module, "Basis")
      .def_static("find", find_basis)
      .def("results", [](const Basis& self,
                         const NamedView& named) { return results_of_basis(self, named.view); })
      .def(
          "closure",
          [](const Basis& self, NamedView& named, const NameList& names) {
            return named.attributes.at(self.implications->closure_of(named.attributes.find(names)));
          })
      .def("entails",
           [](const Basis& self, NamedView& named, const NameList& premise,
              const NameList& conclusion) {
             return self.implications->entails(named.attributes.find(premise),
                                               named.attributes.find(conclusion));
           })
      .def("__getstate__", pack_basis)
      .def("__setstate__", unpack_basis);
  module.def("rules", find_rules);
  bind_agreement(module);
  bind_exploration(module);
}

}  // namespace closura::python
