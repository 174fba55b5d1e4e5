// Searches for concepts: counted, streamed, collected or written, whole or in subtrees.
#include "closura/io/measured_concepts.hpp"
#include "closura/search/subtrees.hpp"
#include "closura/search/view_search.hpp"
#include "named_view.hpp"

namespace closura::python {
namespace {

struct Search {
  View view;
  Index min_support;
  std::vector<Subtree> subtrees;
};

using Emit = Stream<ConceptList>::Emit;

// Hands over all of its concepts at the end.
class Gatherer : public ConceptVisitor {
 public:
  explicit Gatherer(const Emit& emit) : emit_(emit) {}

  Next visit(FoundConcept& found) override {
    list_.push_back(found.intent(), found.support());
    return Next::go_on;
  }
  void finish() override { emit_(std::exchange(list_, {})); }

 protected:
  ConceptList list_;

 private:
  const Emit& emit_;
};

// Hands over batches. They hold extents for as long as the reader looks at those.
class Batcher final : public Gatherer {
 public:
  Batcher(const Emit& emit, std::atomic<bool>& is_extent_read)
      : Gatherer(emit), is_extent_read_(is_extent_read) {}

  Next visit(FoundConcept& found) override {
    if (wants_extents_) list_.extents.push_back(found.extent());
    Gatherer::visit(found);
    const std::size_t weight = list_.intents.items.size() + list_.extents.items.size() / 4;
    if (sizes_.is_reached_by(weight + 8 * list_.size())) {
      finish();
      wants_extents_ = is_extent_read_.exchange(false);
    }
    return Next::go_on;
  }

 private:
  std::atomic<bool>& is_extent_read_;
  bool wants_extents_ = false;
  BatchSizes sizes_;
};

void visit_all(const Search& search, const VisitorFactory& make_visitor,
               const RunControl& control) {
  for (const Subtree& subtree : search.subtrees)
    search_concepts(search.view, make_visitor, {search.min_support, subtree}, control);
}

// One thread outruns Python, keeps the order fixed, and leaves the others free while it waits.
void start_stream(Stream<ConceptList>* stream, const Search& search, const NamedView& named,
                  Run run) {
  run.control.threads = 1;
  new (stream) Stream<ConceptList>(
      run, [search, is_read = named.is_extent_read](const RunControl& control, const Emit& emit) {
        visit_all(search, [&] { return std::make_unique<Batcher>(emit, *is_read); }, control);
      });
}

ConceptList collect(const Search& search, const RunControl& control) {
  ConceptList all;
  const Emit append = [&](ConceptList more) {
    if (more.size() > all.size()) std::swap(all, more);
    control.check_room_for(more.intents.items.size() * sizeof(Index));
    for (std::size_t i = 0; i < more.size(); ++i) all.push_back(more.intents[i], more.supports[i]);
  };
  visit_all(search, [&] { return std::make_unique<Gatherer>(append); }, control);
  return all;
}

// By falling support, then by intent.
ConceptList sorted(const ConceptList& list, const View& view, const RunControl& control) {
  control.check_room_for(list.intents.items.size() * sizeof(Index) + 32 * list.size());
  std::vector<std::pair<Index, std::size_t>> order(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) order[i] = {view.support(list.supports[i]), i};
  Pacer pacer(control);
  std::ranges::sort(order, [&](const auto& left, const auto& right) {
    pacer.tick();
    if (left.first != right.first) return left.first > right.first;
    return std::ranges::lexicographical_compare(list.intents[left.second],
                                                list.intents[right.second]);
  });
  ConceptList result;
  result.intents.items.reserve(list.intents.items.size());
  for (const auto& [support, i] : order) result.push_back(list.intents[i], list.supports[i]);
  return result;
}

std::uint64_t write_search(const Search& search, File& file, const std::string& format,
                           bool extents, const Run& run, bool sort, const NameList& measures,
                           std::optional<std::size_t> top, const std::string& by) {
  MeasureRequest request{.top = top};
  for (const std::string& name : measures) request.measures.push_back(parse_measure(name));
  if (top) request.by = parse_measure(by);
  return run_job(run, [&](const RunControl& control) {
    return write_measured_concepts(
        search.view, search.subtrees, search.min_support, request, parse_concept_format(format),
        extents, sort ? ConceptOrder::sorted : ConceptOrder::as_found, *file.output, control);
  });
}

void bind_subtree(nb::module_& module) {
  nb::class_<Subtree>(module, "Subtree")
      .def(nb::init<Indices, Indices, Indices, bool>(), "has"_a, "lacks"_a, "one_of"_a,
           "names_objects"_a)
      .def_ro("has", &Subtree::has)
      .def_ro("lacks", &Subtree::lacks)
      .def_ro("one_of", &Subtree::one_of)
      .def_ro("names_objects", &Subtree::names_objects);
  module.def("containing", [](NamedView& named, const NameList& objects, bool smallest) {
    return (smallest ? smallest_concept_containing : concepts_containing)(
        named.view, named.objects.find(objects));
  });
  module.def("split_search", [](const NamedView& named, Index min_support, const Subtree& subtree,
                                Index fineness, const Run& run) {
    return run_job(run, [&](const RunControl& control) {
      const SearchOptions options = derived_options(named.view, {min_support, subtree});
      std::vector<std::pair<Subtree, double>> parts;
      for (Part& part : split_search(named.view.context(), options, fineness, control))
        parts.emplace_back(std::move(part.subtree), part.estimated_concepts);
      return parts;
    });
  });
  module.def("shard_of_search",
             [](const NamedView& named, Index min_support, const Subtree& subtree, Index index,
                Index count, const Run& run) {
               return run_job(run, [&](const RunControl& control) {
                 return shard_of_search(named.view.context(),
                                        derived_options(named.view, {min_support, subtree}), index,
                                        count, control);
               });
             });
}

}  // namespace

void bind_concepts(nb::module_& module) {
  bind_named_views(module);
  bind_concept(module);
  bind_concept_list(module);
  bind_subtree(module);
  nb::class_<Search>(module, "Search")
      .def("__init__",
           [](Search* self, const NamedView& named, Index min_support,
              std::vector<Subtree> subtrees) {
             new (self) Search{named.view, min_support, std::move(subtrees)};
           })
      .def("count",
           [](const Search& search, const Run& run) {
             return run_job(run, [&](const RunControl& control) {
               std::uint64_t count = 0;
               for (const Subtree& subtree : search.subtrees)
                 count += count_concepts(search.view, {search.min_support, subtree}, control);
               return count;
             });
           })
      .def("collect",
           [](const Search& search, bool sort, const Run& run) {
             return run_job(run, [&](const RunControl& control) {
               ConceptList list = collect(search, control);
               return sort ? sorted(list, search.view, control) : std::move(list);
             });
           })
      .def("top",
           [](const Search& search, std::size_t count, const std::string& by, const Run& run) {
             return run_job(run, [&](const RunControl& control) {
               ConceptList list;
               for (const Concept& formal :
                    top_concepts(search.view, count, parse_measure(by),
                                 {search.min_support, search.subtrees.at(0)}, control))
                 list.push_back(formal.intent, formal.extent.size());
               return list;
             });
           })
      .def("write", write_search, "file"_a, "format"_a, "extents"_a, "run"_a, "sort"_a = false,
           "measures"_a = NameList(), "top"_a = nb::none(), "by"_a = "support");
  nb::class_<Stream<ConceptList>>(module, "ConceptStream")
      .def("__init__", start_stream)
      .def(
          "__iter__", [](Stream<ConceptList>& stream) -> auto& { return stream; },
          nb::rv_policy::none)
      .def("__next__", &Stream<ConceptList>::next);
}

}  // namespace closura::python
