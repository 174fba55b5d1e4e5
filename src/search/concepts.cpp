#include "closura/search/concepts.hpp"

#include <algorithm>

#include "search/root.hpp"

namespace closura {
namespace {

class Ignorer final : public ConceptVisitor {
 public:
  Next visit(FoundConcept& /*found*/) override { return Next::go_on; }
};

class Collector final : public ConceptVisitor {
 public:
  explicit Collector(std::vector<Concept>& all) : all_(all) {}

  Next visit(FoundConcept& found) override {
    const auto extent = found.extent();
    const auto intent = found.intent();
    own_.push_back({{extent.begin(), extent.end()}, {intent.begin(), intent.end()}});
    return Next::go_on;
  }

  void finish() override { std::ranges::move(own_, std::back_inserter(all_)); }

 private:
  std::vector<Concept>& all_;
  std::vector<Concept> own_;
};

}  // namespace

void search_concepts(const Context& context, const VisitorFactory& make_visitor,
                     const SearchOptions& options, const RunControl& control) {
  engine::run_search(context, &make_visitor, options, control);
}

std::uint64_t count_concepts(const Context& context, const SearchOptions& options,
                             const RunControl& control) {
  // Counting in bulk sees no paths, so it cannot filter by their length.
  const bool needs_paths = options.subtree.names_objects && options.min_support > 1;
  const VisitorFactory ignore = [] { return std::make_unique<Ignorer>(); };
  return engine::run_search(context, needs_paths ? &ignore : nullptr, options, control);
}

std::vector<Concept> list_concepts(const Context& context, const SearchOptions& options,
                                   const RunControl& control) {
  std::vector<Concept> concepts;
  search_concepts(context, [&] { return std::make_unique<Collector>(concepts); }, options, control);
  sort_by_support(concepts);
  return concepts;
}

}  // namespace closura
