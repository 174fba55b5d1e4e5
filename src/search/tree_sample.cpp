// Only exactly rounded arithmetic is used, so that every machine draws the same sample.
#include "search/tree_sample.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "closura/bits/random.hpp"
#include "closura/run/parallel.hpp"

namespace closura::engine {
namespace {

class TreeSampler {
 public:
  TreeSampler(const Context& context, const Subtree& subtree, const Indices& order,
              Index min_support)
      : context_(context),
        subtree_(subtree),
        order_(order),
        min_support_(min_support),
        supports_(context.supports()),
        place_of_(context.attribute_count(), -1) {
    for (Index place = 0; place < order.size(); ++place) place_of_[order[place]] = place;
  }

  std::vector<SampledNode> run(Index least_tries, const RunControl& control) const {
    constexpr std::size_t kMostLevels = 48;
    Random random(kDefaultSeed);
    const Node root = close({{}, 1});
    std::vector<SampledNode> sample{root};
    std::vector<Node> level = first_level(root, least_tries, control);
    for (std::size_t depth = 1; depth < kMostLevels && !level.empty(); ++depth) {
      std::erase_if(level, [](const Node& node) { return node.weight == 0; });
      sample.insert(sample.end(), level.begin(), level.end());
      std::erase_if(level, [](const Node& node) { return node.promise <= 1; });
      if (!level.empty()) level = next_level(level, least_tries, random.next(), control);
    }
    std::ranges::stable_sort(sample, {}, &SampledNode::steps);
    return sample;
  }

 private:
  struct Node : SampledNode {
    Index support = 0;
    Indices extent;
    Indices intent;
    Indices witnesses;   // Random objects of its extent.
    double promise = 0;  // A guess at the size of its subtree.
  };

  // Each node's share of the next level's tries. It blends three rules, as each alone lets whole
  // lines of descent die out on some tables: real attributes are not independent.
  static std::vector<double> shares_of(const std::vector<Node>& level) {
    using Rule = double (*)(const Node&);
    constexpr std::array<Rule, 3> kRules{
        [](const Node& node) { return node.weight; },
        [](const Node& node) {
          return std::sqrt(node.weight * std::sqrt(node.weight * node.promise));
        },
        [](const Node& node) { return std::sqrt(std::sqrt(std::min(node.promise, 1e4))); }};
    std::vector<double> shares(level.size());
    for (const Rule rule : kRules) {
      double total = 0;
      for (const Node& node : level) total += rule(node);
      for (std::size_t i = 0; i < level.size(); ++i)
        shares[i] += rule(level[i]) / total / kRules.size();
    }
    return shares;
  }

  Node close(const SampledNode& path) const {
    Indices generators = subtree_.has;
    for (const Index place : path.steps) generators.push_back(order_[place]);
    Node node{path, 0, context_.extent_of(generators)};
    node.support = node.extent.size();
    if (node.support >= min_support_) node.intent = context_.closure_of(generators);
    return node;
  }

  // The places of the object's attributes that the node may add next.
  Indices next_steps(const Node& node, Index object) const {
    Indices places;
    context_.rows().row(object).for_each([&](Index attribute) {
      const std::int64_t place = place_of_[attribute];
      if (place > node.steps.back() && supports_[attribute] >= min_support_ &&
          !std::ranges::binary_search(node.intent, attribute))
        places.push_back(place);
    });
    std::ranges::sort(places);
    return places;
  }

  // Draws the witnesses, and guesses the subtree's size as if its attributes were independent.
  void survey(Node& node, Random& random) const {
    constexpr Index kSurveyed = 8;
    const Indices extent = std::move(node.extent);
    if (node.support <= min_support_) return;
    for (Index i = 0; i < 32; ++i) node.witnesses.push_back(extent[random.below(node.support)]);
    double crosses = 1;
    double shared = 0.5;
    Indices before;
    for (Index i = 0; i < kSurveyed; ++i) {
      Indices places = next_steps(node, node.witnesses[i]);
      crosses += static_cast<double>(places.size());
      shared += static_cast<double>(std::ranges::count_if(
          places, [&](Index place) { return std::ranges::binary_search(before, place); }));
      before = std::move(places);
    }
    const double density = shared / crosses;
    const double attributes = crosses / kSurveyed / density;
    double size = 1;
    double subsets = 1;
    double support = node.support;
    for (int added = 0; added < attributes && size < 1e100; ++added) {
      subsets *= (attributes - added) / (added + 1);
      support *= density;
      size += subsets * std::min(1.0, support / min_support_);
      if (support < min_support_) break;
    }
    node.promise = size;
  }

  // The weight is 0 if the step gives no child.
  Node take_step(const Node& parent, Index place, Random& random) const {
    SampledNode path{parent.steps, 0};
    path.steps.push_back(place);
    Node child = close(path);
    const auto is_new = [&](Index attribute) {
      return !std::ranges::binary_search(parent.intent, attribute);
    };
    const auto refutes = [&](Index attribute) {
      return place_of_[attribute] < place && is_new(attribute);
    };
    if (child.support < min_support_ || !is_new(order_[place]) ||
        std::ranges::any_of(child.intent, refutes))
      return {};
    child.weight = 1;
    survey(child, random);
    return child;
  }

  // Adds an attribute of a random object, since on a sparse table most others lead nowhere. It
  // favours rare ones, which would seldom be tried, and early ones, which have the deep subtrees.
  Node try_child(const Node& parent, double weight, Random& random) const {
    const Indices places =
        next_steps(parent, parent.witnesses[random.below(parent.witnesses.size())]);
    if (places.empty()) return {};
    const auto favour = [&](std::size_t i) {
      const double earliness = static_cast<double>(places.size()) / static_cast<double>(i + 1);
      return (1 + earliness) / std::sqrt(static_cast<double>(supports_[order_[places[i]]]));
    };
    double total = 0;
    for (std::size_t i = 0; i < places.size(); ++i) total += favour(i);
    std::size_t chosen = 0;
    for (double left = random.uniform() * total;
         chosen + 1 < places.size() && (left -= favour(chosen)) > 0;)
      ++chosen;
    Node child = take_step(parent, places[chosen], random);
    if (child.weight != 0)
      child.weight = weight * total / favour(chosen) * parent.support / child.support;
    return child;
  }

  // All children of the root, or of every few attributes if there are very many.
  std::vector<Node> first_level(const Node& root, Index least_tries,
                                const RunControl& control) const {
    const std::size_t count = (subtree_.one_of.empty() ? order_ : subtree_.one_of).size();
    const std::size_t stride = 1 + count / std::max<Index>(least_tries, 20'000);
    std::vector<Node> children((count + stride - 1) / stride);
    parallel_for(control, children.size(), [&](std::size_t i, unsigned) {
      Random random(kDefaultSeed, i);
      children[i] = take_step(root, count - 1 - i * stride, random);
      children[i].weight *= static_cast<double>(stride);
    });
    return children;
  }

  std::vector<Node> next_level(const std::vector<Node>& level, Index least_tries, Word seed,
                               const RunControl& control) const {
    constexpr double kObjectsPerLevel = 3e7;
    const std::vector<double> shares = shares_of(level);
    std::vector<double> totals(shares.size());
    std::partial_sum(shares.begin(), shares.end(), totals.begin());
    double cost = context_.object_count() / 16.0;
    for (std::size_t i = 0; i < level.size(); ++i) cost += shares[i] * level[i].support;
    const auto tries = std::max(
        least_tries, static_cast<Index>(std::clamp(kObjectsPerLevel / cost, 1000.0, 3000.0)));
    const double share = totals.back() / tries;
    std::vector<Node> children(tries);
    parallel_for(control, tries, [&](std::size_t i, unsigned) {
      Random random(seed, i);
      const auto parent =
          std::ranges::lower_bound(totals, (static_cast<double>(i) + 0.5) * share) - totals.begin();
      children[i] = try_child(level[parent], level[parent].weight * share / shares[parent], random);
    });
    return children;
  }

  const Context& context_;
  const Subtree& subtree_;
  const Indices& order_;
  const Index min_support_;
  const Indices supports_;
  std::vector<std::int64_t> place_of_;
};

}  // namespace

std::vector<SampledNode> sample_tree(const Context& context, const Subtree& subtree,
                                     const Indices& order, Index min_support, Index least_tries,
                                     const RunControl& control) {
  return TreeSampler(context, subtree, order, min_support).run(least_tries, control);
}

}  // namespace closura::engine
