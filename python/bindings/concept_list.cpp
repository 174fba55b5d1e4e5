// Many concepts, as objects or as arrays.
#include "closura/io/measure_fields.hpp"
#include "closura/run/parallel.hpp"
#include "named_view.hpp"

namespace closura::python {
namespace {

constexpr std::size_t kConceptsPerTask = 256;

// The user's extents or intents. The parts of a side, if it has any, stand side by side.
Lists sets_of(const ConceptList& list, const View& view, bool are_extents,
              const RunControl& control) {
  const Side& side = are_extents ? view.extents() : view.intents();
  if (!are_extents && !side.is_complemented) return list.intents;
  Lists sets;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Index size = are_extents ? list.supports[i] : list.intents[i].size();
    sets.starts.push_back(sets.starts.back() + (side.is_complemented ? side.size() - size : size));
  }
  control.check_room_for(sets.starts.back() * sizeof(Index));
  sets.items.resize(sets.starts.back());
  parallel_ranges(control, list.size(), kConceptsPerTask,
                  [&](std::size_t begin, std::size_t end, unsigned) {
                    for (std::size_t i = begin; i < end; ++i) {
                      const auto intent = list.intents[i];
                      Indices set = are_extents ? view.context().extent_of(intent)
                                                : Indices(intent.begin(), intent.end());
                      if (side.is_complemented)
                        set = BitSet(side.size(), set).complement().indices();
                      std::ranges::copy(set, sets.items.data() + sets.starts[i]);
                    }
                  });
  return sets;
}

// `all_from` is given if the list holds every concept with that support.
auto measures_of(const ConceptList& list, const NamedView& named, const NameList& names,
                 std::optional<Index> all_from, const Run& run) {
  std::vector<Measure> measures(names.size());
  std::ranges::transform(names, measures.begin(), parse_measure);
  NameList fields;
  std::vector<Buffer<double>> columns;
  run_job(run, [&](const RunControl& control) {
    MeasureFields first(named.view, measures, false, control);
    if (all_from) first.expect_all(*all_from);
    fields = first.names();
    std::vector measurers(control.thread_count(), first);
    columns.assign(fields.size(), Buffer<double>(list.size()));
    parallel_ranges(control, list.size(), kConceptsPerTask,
                    [&](std::size_t begin, std::size_t end, unsigned worker) {
                      for (std::size_t i = begin; i < end; ++i) {
                        const std::span<const Field> values =
                            measurers[worker](list.intents[i], list.supports[i]);
                        for (std::size_t field = 0; field < values.size(); ++field)
                          columns[field][i] = std::get<double>(values[field]);
                      }
                    });
  });
  std::vector<std::pair<std::string, NumpyVector<double>>> arrays;
  arrays.reserve(fields.size());
  for (std::size_t field = 0; field < fields.size(); ++field)
    arrays.emplace_back(fields[field], to_numpy(std::move(columns[field])));
  return arrays;
}

}  // namespace

void bind_concept_list(nb::module_& module) {
  nb::class_<ConceptList>(module, "ConceptList")
      .def("__len__", &ConceptList::size)
      .def("concepts",
           [](const ConceptList& list, NamedView& named, std::size_t first, std::size_t count) {
             const ViewRef reference(named);
             nb::typed<nb::list, NamedConcept> concepts;
             for (std::size_t i = first; i < std::min(list.size(), first + count); ++i) {
               const auto intent = list.intents[i];
               const auto extent =
                   i < list.extents.size() ? list.extents[i] : std::span<const Index>();
               concepts.append(NamedConcept{reference,
                                            {intent.begin(), intent.end()},
                                            list.supports[i],
                                            {extent.begin(), extent.end()}});
             }
             return concepts;
           })
      .def("supports",
           [](const ConceptList& list, const NamedView& named) {
             Buffer<std::int64_t> supports(list.size());
             std::ranges::transform(list.supports, supports.begin(),
                                    [&](Index derived) { return named.view.support(derived); });
             return to_numpy(std::move(supports));
           })
      .def("sets",
           [](const ConceptList& list, const NamedView& named, bool are_extents, const Run& run) {
             return to_numpy(run_job(run, [&](const RunControl& control) {
               return sets_of(list, named.view, are_extents, control);
             }));
           })
      .def("measures", measures_of, "view"_a, "names"_a, "all_from"_a.none(), "run"_a);
}

}  // namespace closura::python
