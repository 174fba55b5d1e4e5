// Measures as text and as fields of a concept's record.
#pragma once

#include "closura/io/records.hpp"
#include "closura/lattice/measures.hpp"

namespace closura {

// Such as "0.9688", or "1 - 2^-40.3" where decimals would show only nines.
std::string describe(Stability stability);
// Such as "0.031" or "5.1e-360".
std::string describe(Chance chance);

// The measures of a view's concepts. Each thread needs a copy of its own.
class MeasureFields {
 public:
  // For people, each measure is one text. Otherwise it is two numbers: `stability` and
  // `stability_bits`, or `chance` and `chance_log10`. Support needs no field.
  MeasureFields(const View& view, const std::vector<Measure>& measures, bool is_for_people,
                const RunControl& control = {});

  NameList names() const;

  // Says that every concept with this support will be asked for, which may be quicker at once.
  void expect_all(Index min_support);

  // Both are valid until the next call.
  std::span<const Field> operator()(FoundConcept& found);
  std::span<const Field> operator()(std::span<const Index> intent, Index support);

 private:
  struct Known;

  template <class ExtentOf>
  std::span<const Field> fields_of(std::span<const Index> intent, Index support,
                                   ExtentOf extent_of);

  Context context_;
  RunControl control_;
  std::vector<Measure> measures_;
  bool is_for_people_;
  Measurer measurer_;
  std::shared_ptr<const Known> known_;
  std::vector<Field> fields_;
};

}  // namespace closura
