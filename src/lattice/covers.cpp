// One Close-by-One walk finds each concept, and the minimal closures among its extensions are its
// lower neighbours. Threads share nothing but tasks: they note a neighbour by a key, the sum of a
// random number for each attribute of its intent. Keys are then turned into numbers. That is exact,
// since every key looked up is some concept's, and the walk is repeated if two of those clash.
#include "lattice/covers.hpp"

#include <atomic>
#include <deque>

#include "closura/bits/random.hpp"
#include "closura/error.hpp"
#include "closura/run/parallel.hpp"
#include "lattice/attribute_stack.hpp"
#include "lattice/nodes.hpp"
#include "lattice/parts.hpp"
#include "run/task_pool.hpp"

namespace closura {
namespace {

// Concepts as one thread found them. Small batches spare the copies that one growing array makes.
struct CoverBatch {
  static constexpr std::size_t kConcepts = 1 << 15;
  static constexpr std::size_t kEdges = 1 << 18;

  struct Entry {
    Word key;
    Index support;
    Index lower_count;
  };

  BinaryMatrix intents;
  std::vector<Entry> entries;
  Buffer<Word> lower_keys;
};

struct CoverTask {
  Subtable table;
  Indices intent;  // As the context numbers its attributes.
  Word key = 0;
  Index first = 0;  // The subtree adds only attributes from this rank on.
};

struct CoverSearch {
  const Context& context;
  const RankedContext& ranked;
  Index min_support;
  double min_confidence;
  const RunControl& control;
  std::vector<Word> keys;                // By rank.
  std::optional<Word> empty_bottom_key;  // If a concept without objects is wanted.
  TaskPool<CoverTask> pool;
  std::mutex mutex;
  std::deque<CoverBatch> batches;
  std::size_t concept_count = 0;
  std::size_t edge_count = 0;
};

class CoverWalk {
 public:
  explicit CoverWalk(CoverSearch& search)
      : search_(search),
        pacer_(search.control),
        nodes_(search.ranked.attribute_count(), search.min_support, search.min_confidence > 0,
               search.control),
        intent_(search.context.attribute_count()),
        intents_(search.context.attribute_count()) {}

  void run(const CoverTask& task) {
    intent_.assign(task.intent);
    nodes_.enter(task.table, task.first, [&](auto& node) { visit(node, task.key); });
  }

  void hand_in() {
    batch_.intents = std::move(intents_).finish();
    intents_ = BinaryMatrix::Builder(search_.context.attribute_count());
    const std::scoped_lock lock(search_.mutex);
    search_.concept_count += batch_.entries.size();
    search_.edge_count += batch_.lower_keys.size();
    search_.batches.push_back(std::exchange(batch_, {}));
    search_.control.report("concepts", search_.concept_count);
    // Stop as soon as the numbered lattice could no longer be made from these.
    search_.control.check_room_for(40 * search_.concept_count + 4 * search_.edge_count);
    if (search_.concept_count > kMaxContextSide) {
      throw LimitError("a lattice holds at most a billion concepts, so the result is incomplete");
    }
  }

 private:
  // A subtree with fewer attributes left to add is not worth handing to another thread.
  static constexpr Index kColumnsWorthSharing = 8;

  template <class Node>
  void visit(Node& node, Word key) {
    pacer_.tick(node.work());
    node.extend_by_all();
    record(node, key);
    node.for_each_child([&](Index step, Index columns_left) {
      if (search_.pool.is_abandoned()) return;
      const Index size = intent_.size();
      Word child_key = key;
      node.for_each_gained(step, [&](Index rank) {
        intent_.push(search_.ranked.original[rank]);
        child_key += search_.keys[rank];
      });
      const bool should_share = search_.pool.is_hungry() && columns_left > kColumnsWorthSharing;
      node.descend(step, [&](auto& child) {
        should_share ? share(child.to_table(), child_key, node.attribute(step) + 1)
                     : visit(child, child_key);
      });
      intent_.truncate(size);
    });
  }

  void share(Subtable table, Word key, Index first) {
    const auto intent = intent_.members();
    search_.pool.push({std::move(table), Indices(intent.begin(), intent.end()), key, first});
  }

  template <class Node>
  void record(Node& node, Word key) {
    const Index support = node.support();
    if (batch_.entries.size() == CoverBatch::kConcepts ||
        batch_.lower_keys.size() + 256 >= CoverBatch::kEdges) {
      hand_in();
      batch_.entries.reserve(CoverBatch::kConcepts);
      batch_.lower_keys.reserve(CoverBatch::kEdges);
    }
    Buffer<Word>& lower_keys = batch_.lower_keys;
    const std::size_t before = lower_keys.size();
    const double least = search_.min_confidence;
    node.for_each_cover([&](Index step) {
      if (least > 0 && static_cast<double>(node.support(step)) / support < least) return;
      Word lower_key = key;
      node.for_each_gained(step, [&](Index rank) { lower_key += search_.keys[rank]; });
      lower_keys.push_back(lower_key);
    });
    if (search_.empty_bottom_key && support != 0 && !node.has_steps()) {
      lower_keys.push_back(*search_.empty_bottom_key);
    }
    batch_.entries.push_back({key, support, static_cast<Index>(lower_keys.size() - before)});
    if (intent_.is_dense()) return intents_.add_row(intent_.bits());
    sorted_intent_.resize(intent_.size());
    intent_.write_ascending(sorted_intent_.data());
    intents_.add_row(sorted_intent_);
  }

  CoverSearch& search_;
  Pacer pacer_;
  NodeMaker nodes_;
  AttributeStack intent_;
  Indices sorted_intent_;
  BinaryMatrix::Builder intents_;
  CoverBatch batch_;
};

// From keys to numbers. A slot holds half of the key and the number, so one load answers.
class KeyTable {
 public:
  KeyTable(std::size_t count, const RunControl& control) : slots_(2 * count + 1) {
    parallel_ranges(control, slots_.size(), kLongRange,
                    [&](std::size_t begin, std::size_t end, unsigned) {
                      std::fill(slots_.data() + begin, slots_.data() + end, kVacant);
                    });
  }

  void prefetch(Word key) const { __builtin_prefetch(&slots_[home_of(key)]); }

  // False if find() could mistake the key for another. Threads may insert at the same time.
  bool insert(Word key, ConceptId id) {
    for (std::size_t slot = home_of(key);; slot = after(slot)) {
      Word held = kVacant;
      if (std::atomic_ref(slots_[slot]).compare_exchange_strong(held, key << 32 | id)) return true;
      if (matches(held, key)) return false;
    }
  }

  ConceptId find(Word key) const {
    std::size_t slot = home_of(key);
    while (!matches(slots_[slot], key)) slot = after(slot);
    return static_cast<ConceptId>(slots_[slot]);
  }

 private:
  static constexpr Word kVacant = ~Word{0};

  std::size_t home_of(Word key) const { return (key >> 32) * slots_.size() >> 32; }
  std::size_t after(std::size_t slot) const { return slot + 1 == slots_.size() ? 0 : slot + 1; }
  static bool matches(Word held, Word key) { return held >> 32 == (key & low_bits(32)); }

  Buffer<Word> slots_;
};

void walk_all(CoverSearch& search, std::uint64_t seed) {
  const RankedContext& ranked = search.ranked;
  Random random(seed);
  CoverTask top{.table = ranked.table};
  CoverTask bottom{.intent = ranked.original};
  for (Index rank = 0; rank < ranked.attribute_count(); ++rank) {
    bottom.key += search.keys.emplace_back(random.next());
    if (rank < ranked.first_shared) continue;
    top.intent.push_back(ranked.original[rank]);
    top.key += search.keys[rank];
  }
  if (search.min_support == 0 && search.min_confidence == 0 && ranked.object_count != 0 &&
      !ranked.table.rows.has_full_row()) {
    search.empty_bottom_key = bottom.key;
    search.pool.push(std::move(bottom));
  }
  if (ranked.object_count >= search.min_support) search.pool.push(std::move(top));
  parallel_for(search.control, search.control.thread_count(), [&](std::size_t, unsigned) {
    const auto walk = std::make_unique<CoverWalk>(search);
    while (search.pool.run_one([&](const CoverTask& task) { walk->run(task); })) {
    }
    walk->hand_in();
  });
}

// Empty if two keys clash.
std::optional<Lattice::Parts> resolve_keys(CoverSearch& search) {
  constexpr std::size_t kLookAhead = 24;
  Lattice::Parts parts{.min_support = search.min_support};
  BinaryMatrix::Builder intents(search.context.attribute_count());
  parts.supports.reserve(search.concept_count);
  Buffer<Index> lower_counts;
  lower_counts.reserve(search.concept_count);
  Indices batch_starts;
  for (CoverBatch& batch : search.batches) {
    search.control.check();
    batch_starts.push_back(parts.supports.size());
    for (Index i = 0; i < batch.entries.size(); ++i) {
      parts.supports.push_back(batch.entries[i].support);
      lower_counts.push_back(batch.entries[i].lower_count);
    }
    intents.add_rows(batch.intents);
    batch.intents = {};
  }
  parts.intents = std::move(intents).finish();
  const Buffer<ConceptId> ids = renumber_concepts(parts, lower_counts, search.control);

  KeyTable table(search.concept_count, search.control);
  std::atomic<bool> has_clash = false;
  parallel_for(search.control, search.batches.size(), [&](std::size_t item, unsigned) {
    const auto& entries = search.batches[item].entries;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (i + kLookAhead < entries.size()) table.prefetch(entries[i + kLookAhead].key);
      if (!table.insert(entries[i].key, ids[batch_starts[item] + i])) has_clash = true;
    }
  });
  if (has_clash) return std::nullopt;
  parts.lower.resize(search.edge_count);
  parallel_for(search.control, search.batches.size(), [&](std::size_t item, unsigned) {
    CoverBatch batch = std::move(search.batches[item]);
    Buffer<Word>& keys = batch.lower_keys;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (i + kLookAhead < keys.size()) table.prefetch(keys[i + kLookAhead]);
      keys[i] = table.find(keys[i]);
    }
    const auto range = [&](const auto& all) {
      return std::span(all).subspan(batch_starts[item], batch.entries.size());
    };
    place_edges(range(ids), range(lower_counts), keys.data(), parts);
  });
  return parts;
}

Lattice::Parts direct_covers(const Context& context, Index min_support, double min_confidence,
                             const RunControl& control) {
  const RankedContext ranked(context, min_support);
  for (std::uint64_t seed = kDefaultSeed;; ++seed) {
    CoverSearch search{context, ranked, min_support, min_confidence, control};
    walk_all(search, seed);
    if (auto parts = resolve_keys(search)) return std::move(*parts);
  }
}

// The whole lattice by way of the transposed context, whose intents are our extents.
Lattice::Parts transposed_covers(const Context& context, const RunControl& control) {
  const Lattice::Parts dual = direct_covers(context.transposed(), 0, 0, control);
  control.check_room_for(12 * dual.supports.size() + 4 * dual.lower.size());
  Lattice::Parts parts;
  reverse_edges(dual, parts.lower_starts, parts.lower);
  BinaryMatrix::Builder intents(context.attribute_count());
  Pacer pacer(control);
  for (ConceptId id = 0; id < dual.supports.size(); ++id) {
    const Indices extent = dual.intents.row(id).indices();
    pacer.tick(extent.size() + dual.supports[id]);
    parts.supports.push_back(extent.size());
    intents.add_row(context.intent_of(extent));
  }
  parts.intents = std::move(intents).finish();
  renumber(parts, control);
  return parts;
}

}  // namespace

Lattice::Parts find_covers(const Context& context, Index min_support, double min_confidence,
                           const RunControl& control) {
  // The transposed walk cannot prune, so it serves only where there is next to nothing to prune.
  const bool transposes =
      min_support <= 1 && min_confidence == 0 &&
      context.attribute_count() > std::max<Index>(128, 2 * context.object_count());
  Lattice::Parts parts = transposes ? transposed_covers(context, control)
                                    : direct_covers(context, min_support, min_confidence, control);
  if (parts.min_support != min_support) return slice(parts, min_support, kMaxContextSide);
  return parts;
}

}  // namespace closura
