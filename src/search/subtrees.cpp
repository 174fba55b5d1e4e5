#include "closura/search/subtrees.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "closura/error.hpp"
#include "search/root.hpp"
#include "search/tree_sample.hpp"

namespace closura {
namespace {

using Sample = std::span<const engine::SampledNode>;

double weight_of(Sample sample) {
  return std::accumulate(sample.begin(), sample.end(), 0.0,
                         [](double sum, const auto& node) { return sum + node.weight; });
}

// Rarest first, as in the engine.
Indices open_attributes(const Context& context, const Subtree& subtree) {
  BitSet open = BitSet::full(context.attribute_count());
  for (const Indices* list : {&subtree.has, &subtree.lacks, &subtree.one_of}) {
    for (const Index attribute : *list) open.erase(attribute);
  }
  Indices order = open.indices();
  const Indices& supports = context.supports();
  std::ranges::stable_sort(order, {}, [&](Index attribute) { return supports[attribute]; });
  order.insert(order.begin(), subtree.one_of.begin(), subtree.one_of.end());
  return order;
}

// Cuts the children of a node into runs that are light enough, and cuts each heavy child likewise.
class Splitter {
 public:
  Splitter(const Context& context, const Indices& order, double heaviest, std::vector<Part>& parts)
      : context_(context), order_(order), heaviest_(heaviest), parts_(parts) {}

  // `sample` lies below the node, whose open attributes start at place `first`.
  void split(Subtree node, Index first, Sample sample, std::size_t depth) {
    const Indices closure = context_.closure_of(node.has);
    const auto is_implied = [&](Index attribute) {
      return std::ranges::binary_search(closure, attribute);
    };
    const bool needs_one_of = !node.one_of.empty() && std::ranges::none_of(node.one_of, is_implied);
    const Index one_of_end = std::exchange(node.one_of, {}).size();
    double weight = 0;
    const auto cut_before = [&](Index end) {
      Indices run;
      std::remove_copy_if(order_.begin() + first, order_.begin() + end, std::back_inserter(run),
                          is_implied);
      first = end;
      if (run.empty()) return;
      parts_.push_back({{node.has, node.lacks, run, node.names_objects}, std::exchange(weight, 0)});
      node.lacks.insert(node.lacks.end(), run.begin(), run.end());
    };

    while (!sample.empty() && sample.front().steps.size() == depth) sample = sample.subspan(1);
    while (!sample.empty()) {
      const Index place = sample.front().steps[depth];
      const Sample child(sample.begin(), std::ranges::find_if(sample, [&](const auto& other) {
                           return other.steps[depth] != place;
                         }));
      sample = sample.subspan(child.size());
      const double child_weight = weight_of(child);
      if (weight + child_weight > heaviest_) cut_before(place);
      if (child_weight <= heaviest_) {
        weight += child_weight;
        continue;
      }
      Subtree below = node;
      below.has.push_back(order_[place]);
      split(std::move(below), first = place + 1, child, depth + 1);
      node.lacks.push_back(order_[place]);
    }
    if (needs_one_of) return cut_before(one_of_end);
    parts_.push_back({std::move(node), weight + 1});
  }

 private:
  const Context& context_;
  const Indices& order_;
  const double heaviest_;
  std::vector<Part>& parts_;
};

}  // namespace

std::vector<Part> split_search(const Context& context, const SearchOptions& options, Index fineness,
                               const RunControl& control) {
  const bool is_transposed = engine::searches_transposed(context, options);
  const Context searched = is_transposed ? context.transposed() : context;
  std::optional<Subtree> whole = engine::normalised(options.subtree, searched.attribute_count());
  if (!whole) return {};
  whole->names_objects = is_transposed;
  const Indices implied = searched.closure_of(whole->has);
  if (std::ranges::find_first_of(whole->one_of, implied) != whole->one_of.end())
    whole->one_of.clear();

  const Indices order = open_attributes(searched, *whole);
  const Index min_support = std::max<Index>(2, is_transposed ? 0 : options.min_support);
  const auto sample = engine::sample_tree(searched, *whole, order, min_support, fineness, control);
  std::vector<Part> parts;
  Splitter(searched, order, std::max(1.0, weight_of(sample) / std::max<Index>(fineness, 1)), parts)
      .split(*whole, 0, sample, 0);
  std::ranges::stable_sort(parts, std::greater<>(), &Part::estimated_concepts);
  return parts;
}

std::vector<Subtree> shard_of_search(const Context& context, const SearchOptions& options,
                                     Index index, Index count, const RunControl& control) {
  if (index >= count || count > kMaxShards) {
    throw InputError(fmt::format(
        "there is no shard {} of {}: shards go from 1 to their number, which is at most {}",
        index + 1, count, kMaxShards));
  }
  if (count == 1) return {options.subtree};
  // Many parts to a shard even out the errors of the estimates.
  const Index parts_per_shard = count <= 1024 ? 12 : 3;
  std::set<std::pair<double, Index>> loads;
  for (Index shard = 0; shard < count; ++shard) loads.emplace(0, shard);
  std::vector<Part> parts = split_search(context, options, parts_per_shard * count, control);
  // A part in which the sample found little may still hold some.
  const double least = parts.empty() ? 0 : parts.front().estimated_concepts / 8;
  std::vector<Subtree> own;
  for (Part& part : parts) {
    const auto [load, shard] = loads.extract(loads.begin()).value();
    loads.emplace(load + std::max(part.estimated_concepts, least), shard);
    if (shard == index) own.push_back(std::move(part.subtree));
  }
  return own;
}

}  // namespace closura
