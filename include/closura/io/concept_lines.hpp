#pragma once

#include "closura/context/view.hpp"
#include "closura/io/records.hpp"

namespace closura {

// In the order of their SetStyle.
enum class ConceptFormat { text, jsonl, csv, fimi };

// As users write them, in the order of ConceptFormat.
const NameList& concept_format_names();
ConceptFormat parse_concept_format(std::string_view name);

// Spells concepts as lines, at the speed of copying: each name is escaped once, beforehand.
// Threads can share it.
class ConceptLines {
 public:
  // The FIMI format has neither extents nor measures.
  ConceptLines(const View& view, ConceptFormat format, bool with_extents,
               NameList measure_names = {});

  // What stands before the first concept.
  std::string header() const;
  bool needs_extents() const { return extents_ != nullptr; }

  // The sets are ascending, and they and the support are those of view.context(). For people, each
  // measure is a text.
  void append(Buffer<char>& text, std::span<const Index> extent, std::span<const Index> intent,
              Index support, std::span<const Field> measures = {}) const;

 private:
  View view_;
  ConceptFormat format_;
  NameList measure_names_;
  NameList measure_leads_;  // What stands before each value.
  std::shared_ptr<const SetSpelling> extents_;
  std::shared_ptr<const SetSpelling> intents_;
};

}  // namespace closura
