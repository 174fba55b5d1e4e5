#include "closura/io/concept_lines.hpp"

#include <fmt/format.h>

#include <charconv>

#include "closura/context/wording.hpp"
#include "closura/error.hpp"
#include "closura/io/escape.hpp"
#include "io/set_spelling.hpp"

namespace closura {
namespace {

char* put_count(char* next, Index count) { return std::to_chars(next, next + 10, count).ptr; }

}  // namespace

const NameList& concept_format_names() {
  static const NameList names{"text", "jsonl", "csv", "fimi"};
  return names;
}

ConceptFormat parse_concept_format(std::string_view name) {
  return static_cast<ConceptFormat>(place_among(concept_format_names(), name));
}

ConceptLines::ConceptLines(const View& view, ConceptFormat format, bool with_extents,
                           NameList measure_names)
    : view_(view),
      format_(format),
      measure_names_(std::move(measure_names)),
      intents_(std::make_shared<SetSpelling>(view.intents(), static_cast<SetStyle>(format))) {
  if (format == ConceptFormat::fimi && !measure_names_.empty()) {
    throw InputError("the FIMI format has no place for measures; use text, jsonl or csv");
  }
  if (with_extents && format != ConceptFormat::fimi)
    extents_ = std::make_shared<SetSpelling>(view.extents(), static_cast<SetStyle>(format));
  for (const std::string& name : measure_names_) {
    measure_leads_.push_back(format == ConceptFormat::text    ? ", " + name + " "
                             : format == ConceptFormat::jsonl ? "," + json_string(name) + ":"
                                                              : ",");
  }
}

std::string ConceptLines::header() const {
  if (format_ != ConceptFormat::csv) return "";
  std::string line = needs_extents() ? "extent,intent,support" : "intent,support";
  for (const std::string& name : measure_names_) line += "," + csv_field(name);
  return line + "\n";
}

void ConceptLines::append(Buffer<char>& text, std::span<const Index> extent,
                          std::span<const Index> intent, Index support,
                          std::span<const Field> measures) const {
  constexpr std::size_t kFrame = 64;
  support = view_.support(support);
  const bool has_extent =
      needs_extents() && (format_ != ConceptFormat::text || !extents_->reads_empty(extent));
  const std::size_t extent_bound = has_extent ? extents_->bound(extent) : 0;
  append_within(text, kFrame + intents_->bound(intent) + extent_bound, [&](char* next) {
    switch (format_) {
      case ConceptFormat::text:
        next = put_count(put_text(intents_->write(put_text(next, "{"), intent), "}  "), support);
        return support == 1 ? put_text(next, " object") : put_text(next, " objects");
      case ConceptFormat::jsonl:
        next = put_text(next, "{");
        if (has_extent)
          next = put_text(extents_->write(put_text(next, "\"extent\":"), extent), ",");
        return put_count(
            put_text(intents_->write(put_text(next, "\"intent\":"), intent), ",\"support\":"),
            support);
      case ConceptFormat::csv:
        if (has_extent) next = put_text(extents_->write(next, extent), ",");
        return put_count(put_text(intents_->write(next, intent), ","), support);
      default:
        return put_text(put_count(put_text(intents_->write(next, intent), "("), support), ")");
    }
  });
  for (std::size_t i = 0; i < measures.size(); ++i) {
    append_text(text, measure_leads_[i]);
    if (format_ == ConceptFormat::text)
      append_text(text, std::get<std::string>(measures[i]));
    else
      append_field(text, measures[i],
                   format_ == ConceptFormat::csv ? RecordFormat::csv : RecordFormat::jsonl);
  }
  if (format_ == ConceptFormat::text && has_extent)
    append_within(text, kFrame + extent_bound,
                  [&](char* next) { return extents_->write(put_text(next, ": "), extent); });
  if (format_ == ConceptFormat::jsonl) text.push_back('}');
  text.push_back('\n');
}

}  // namespace closura
