#include "bits/dispatch.hpp"
#include "closura/bits/counting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/counting_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace closura::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::size_t count_common(const Word* left, const Word* right, std::size_t size) {
  const hn::ScalableTag<Word> d;
  auto sums = hn::Zero(d);
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) {
    sums = hn::Add(sums,
                   hn::PopulationCount(hn::And(hn::LoadU(d, left + i), hn::LoadU(d, right + i))));
  }
  std::size_t count = hn::GetLane(hn::SumOfLanes(d, sums));
  for (; i < size; ++i) count += std::popcount(left[i] & right[i]);
  return count;
}

// A block stays in registers while the sets pass over it, and stops as soon as it is empty.
template <class Tag, std::size_t Vectors>
HWY_INLINE std::size_t intersect_from(std::size_t& i, std::span<const Word* const> sets,
                                      std::size_t size, Word* common) {
  const Tag d;
  auto sums = hn::Zero(d);
  for (; i + Vectors * hn::Lanes(d) <= size; i += Vectors * hn::Lanes(d)) {
    hn::Vec<Tag> block[Vectors];
    for (auto& part : block) part = hn::Set(d, ~Word{0});
    for (std::size_t k = 0; k < sets.size(); ++k) {
      auto any = hn::Zero(d);
      for (std::size_t v = 0; v < Vectors; ++v)
        any |= block[v] &= hn::LoadU(d, sets[k] + i + v * hn::Lanes(d));
      if (k % 8 == 7 && hn::AllTrue(d, any == hn::Zero(d))) break;
    }
    for (std::size_t v = 0; v < Vectors; ++v) {
      sums += hn::PopulationCount(block[v]);
      if (common != nullptr) hn::StoreU(block[v], d, common + i + v * hn::Lanes(d));
    }
  }
  return hn::GetLane(hn::SumOfLanes(d, sums));
}

std::size_t intersect(std::span<const Word* const> sets, std::size_t size, Word* common) {
  std::size_t i = 0;
  std::size_t count = intersect_from<hn::ScalableTag<Word>, 4>(i, sets, size, common);
  count += intersect_from<hn::ScalableTag<Word>, 1>(i, sets, size, common);
  for (; i < size; ++i) {
    Word word = ~Word{0};
    for (auto set = sets.begin(); set != sets.end() && word != 0; ++set) word &= (*set)[i];
    count += std::popcount(word);
    if (common != nullptr) common[i] = word;
  }
  return count;
}

}  // namespace closura::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace closura {

std::size_t count_common_in_vectors(std::span<const Word> left, std::span<const Word> right) {
  return CLOSURA_DISPATCH(count_common)(left.data(), right.data(), left.size());
}

std::size_t intersect(std::span<const Word* const> sets, std::size_t size, Word* common) {
  return CLOSURA_DISPATCH(intersect)(sets, size, common);
}

}  // namespace closura
#endif
