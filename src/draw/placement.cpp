#include "draw/placement.hpp"

#include <numeric>
#include <utility>

#include "draw/appearance.hpp"
#include "draw/geometry.hpp"

namespace closura::draw {
namespace {

// Against 1 for an edge through a label.
constexpr double kWrongSideCost = 1.6;
constexpr double kLeaderCost = 0.9;
constexpr double kLeaderCostPerPixel = 0.022;
constexpr double kAmbiguityCost = 2.5;
constexpr double kAdjacencyCost = 0.6;
constexpr double kObstructedLeaderCost = 3;

constexpr double kRingWidth = 14;
constexpr int kNearRings = 6;
constexpr int kMostEvictions = 4;

struct Spot {
  Box box;
  Label::Align align = Label::Align::centre;
  std::optional<Point> leader;
  double cost = 0;  // Apart from other labels.
  Box reach;        // Around the box and the node, with a margin.
};

// A place for a box of a given size: its point (along_x, along_y), in shares of its width and
// height, lies in the direction (x, y) from the node. Here y points to the label's usual side.
struct Bearing {
  double x, y, along_x, along_y, cost;
};
constexpr Bearing kBearings[] = {{0, 1, 0.5, 0, 0},
                                 {0.7, 0.6, 0, 0, 0.05},
                                 {0, 1, 0.25, 0, 0.15},
                                 {0, 1, 0.05, 0, 0.15},
                                 {1, 0, 0, 0.15, 0.15},
                                 {1.1, 0, 0, 0.5, 0.25},
                                 {1.8, 0, 0, 0.15, 0.35},
                                 {1.9, 0, 0, 0.5, 0.4},
                                 {0, 1.7, 0.5, 0, 0.35},
                                 {1.1, 0, 0, 0.85, 0.7},
                                 {0.7, -0.6, 0, 1, kWrongSideCost},
                                 {0, -1, 0.5, 1, kWrongSideCost}};

// Finds the spots where one label is clear of all nodes.
class SpotFinder {
 public:
  SpotFinder(const Diagram& diagram, const Label& label)
      : diagram_(diagram), label_(label), node_(diagram.nodes[label.node]) {
    side_ = belongs_above(diagram, label) ? -1 : 1;
  }

  // Ring 0 is next to the node. All others need a leader.
  void add_ring(int ring, std::vector<Spot>& spots) {
    const double reach = diagram_.radius + 2 + (ring == 0 ? 0 : 4 + ring * kRingWidth);
    look_around(2 * reach + kRingWidth);
    for (const Bearing& bearing : kBearings) {
      if (ring > 0 && std::max(bearing.x, bearing.y) > 1.5) continue;
      for (const double mirror : {1, -1}) {
        if (mirror < 0 && bearing.x == 0 && bearing.along_x == 0.5) continue;
        Spot spot = spot_at(bearing, mirror, reach);
        if (ring > 0) {
          spot.leader = nearest_in(spot.box, node_);
          spot.cost += kLeaderCost + kLeaderCostPerPixel * distance(*spot.leader, node_);
        }
        spot.reach = grown(box_around(spot.box, Box{node_.x, node_.y}), 4);
        if (judge(spot)) spots.push_back(spot);
      }
    }
  }

 private:
  void look_around(double reach) {
    const Box& size = label_.box;
    const Box area = grown(
        {node_.x - size.width, node_.y - size.height, 2 * size.width, 2 * size.height}, reach);
    nodes_.clear();
    edges_.clear();
    for (Index node = 0; node < diagram_.nodes.size(); ++node) {
      const Point point = diagram_.nodes[node];
      if (node != label_.node && overlap(area, {point.x, point.y})) nodes_.push_back(point);
    }
    for (const auto [lower, upper] : diagram_.edges) {
      const Segment edge{diagram_.nodes[lower], diagram_.nodes[upper]};
      if (edge.meets(area)) edges_.push_back(edge);
    }
  }

  Spot spot_at(const Bearing& bearing, double mirror, double reach) const {
    Spot spot{.box = label_.box, .cost = bearing.cost};
    const double along_x = mirror > 0 ? bearing.along_x : 1 - bearing.along_x;
    const double along_y = side_ > 0 ? bearing.along_y : 1 - bearing.along_y;
    // Boxes beside a corner keep off the node's bounding square too.
    const double x = bearing.x == 0 ? 0 : std::max(bearing.x * reach, diagram_.radius + 1);
    spot.box.x = std::round(node_.x + mirror * x - along_x * spot.box.width);
    spot.box.y = std::round(node_.y + side_ * bearing.y * reach - along_y * spot.box.height);
    if (along_x < 0.2) spot.align = Label::Align::left;
    if (along_x > 0.8) spot.align = Label::Align::right;
    return spot;
  }

  // Adds the cost of what is in the way. Returns false if that is a node.
  bool judge(Spot& spot) const {
    const Box forbidden = grown(spot.box, diagram_.radius + 1);
    const double own_gap = distance(node_, nearest_in(spot.box, node_));
    for (const Point other : nodes_) {
      if (overlap(forbidden, {other.x, other.y})) return false;
      const double lead =
          distance(other, nearest_in(spot.box, other)) - (spot.leader ? diagram_.radius : own_gap);
      spot.cost +=
          (spot.leader ? 0.3 : 1) * kAmbiguityCost * std::clamp(1 - lead / kRingWidth, 0.0, 1.0);
      if (spot.leader && Segment{node_, *spot.leader}.distance_to(other) < diagram_.radius + 2)
        spot.cost += kObstructedLeaderCost;
    }
    // In a thicket of edges, one more matters less than staying near the node.
    const auto crossed =
        std::ranges::count_if(edges_, [&](const Segment& edge) { return edge.meets(spot.box); });
    spot.cost += 2 * std::sqrt(crossed) - (crossed > 0 ? 0.6 : 0);
    const auto hides_leader = [&](const Segment& edge) {
      return edge.meets(grown({spot.leader->x, spot.leader->y}, 2.5));
    };
    if (spot.leader && std::ranges::any_of(edges_, hides_leader)) spot.cost += kAdjacencyCost;
    return true;
  }

  const Diagram& diagram_;
  const Label& label_;
  Point node_;
  double side_;
  std::vector<Point> nodes_;
  std::vector<Segment> edges_;
};

class Placer {
 public:
  Placer(const Diagram& diagram, const RunControl& control)
      : diagram_(diagram),
        control_(control),
        spots_(diagram.labels.size()),
        rings_(spots_.size()),
        chosen_(spots_.size()) {}

  std::vector<std::optional<Spot>> place(int improving_rounds) && {
    Indices order = indices_below(spots_.size());
    std::ranges::stable_sort(order, {}, [&](Index label) { return diagram_.labels[label].role; });
    for (const Index label : order) settle(label);
    for (int round = 0; round < improving_rounds; ++round) {
      bool has_changed = false;
      for (const Index label : order) has_changed |= improve(label);
      if (!has_changed) break;
    }
    return std::move(chosen_);
  }

 private:
  Segment leader_of(Index label, const Spot& spot) const {
    return {diagram_.nodes[diagram_.labels[label].node], *spot.leader};
  }

  // With the labels that are placed. Up to two that it overlaps go into `blockers`.
  double cost_among_labels(Index label, const Spot& spot, Indices& blockers) const {
    blockers.clear();
    double cost = spot.cost;
    const Box room{spot.box.x - 3, spot.box.y - 1, spot.box.width + 6, spot.box.height + 2};
    const Box margin = grown(room, 4);

    for (Index other = 0; other < chosen_.size() && blockers.size() < 2; ++other) {
      if (other == label || !chosen_[other]) continue;
      const Spot& taken = *chosen_[other];
      if (!overlap(spot.reach, taken.reach)) continue;
      if (overlap(margin, taken.box)) {
        if (overlap(room, taken.box)) blockers.push_back(other);
        // They would read as one.
        if (diagram_.labels[other].role == diagram_.labels[label].role) cost += kAdjacencyCost;
      }
      if (spot.leader && leader_of(label, spot).meets(taken.box)) cost += kObstructedLeaderCost;
      if (taken.leader && leader_of(other, taken).meets(spot.box)) cost += kObstructedLeaderCost;
    }
    return cost;
  }

  // Takes the best free spot, and returns its cost. There always is one, far enough out.
  double settle(Index label) {
    control_.check();
    std::vector<Spot>& spots = spots_[label];
    double least = INFINITY;
    Indices blockers;
    for (std::size_t i = 0;; ++i) {
      while (i == spots.size()) {
        const int ring = rings_[label];
        const double bound = ring == 0 ? 0 : kLeaderCost + kLeaderCostPerPixel * ring * kRingWidth;
        if (least <= bound || (ring > kNearRings && std::isfinite(least))) return least;
        SpotFinder(diagram_, diagram_.labels[label]).add_ring(rings_[label]++, spots);
      }
      if (spots[i].cost >= least) continue;
      const double cost = cost_among_labels(label, spots[i], blockers);
      if (!blockers.empty() || cost >= least) continue;
      least = cost;
      chosen_[label] = spots[i];
    }
  }

  // Moves a label to a better spot, even if one other label must then make way.
  bool improve(Index label) {
    Indices blockers;
    const double before = cost_among_labels(label, *chosen_[label], blockers);
    const double cost = settle(label);
    const Spot own = *chosen_[label];
    int evictions = 0;
    for (const Spot& spot : spots_[label]) {
      if (spot.cost >= cost || evictions == kMostEvictions) continue;
      cost_among_labels(label, spot, blockers);
      if (blockers.size() != 1) continue;
      ++evictions;
      const Index other = blockers[0];
      const Spot others = *std::exchange(chosen_[other], std::nullopt);
      const double old_sum =
          cost_among_labels(label, own, blockers) + cost_among_labels(other, others, blockers);
      chosen_[label] = spot;
      const double new_cost = cost_among_labels(label, spot, blockers);
      if (new_cost + settle(other) < old_sum - 0.01) return true;
      chosen_[label] = own;
      chosen_[other] = others;
    }
    return cost < before;
  }

  const Diagram& diagram_;
  const RunControl& control_;
  std::vector<std::vector<Spot>> spots_;
  std::vector<int> rings_;  // How many have been searched for each label.
  std::vector<std::optional<Spot>> chosen_;
};

}  // namespace

double place_labels(Diagram& diagram, int improving_rounds, const RunControl& control) {
  const auto spots = Placer(diagram, control).place(improving_rounds);
  double cost = 0;
  for (Index i = 0; i < spots.size(); ++i) {
    Label& label = diagram.labels[i];
    label.box = spots[i]->box;
    label.align = spots[i]->align;
    label.leader = spots[i]->leader;
    cost += spots[i]->cost / spots.size();
  }
  return cost;
}

}  // namespace closura::draw
