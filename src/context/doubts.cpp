// Signs that a column of text is not what its author meant.
#include <fmt/format.h>

#include <cmath>

#include "closura/context/dictionary.hpp"
#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "context/column_parts.hpp"

namespace closura {
namespace {

// The first text that fails the test, if at most a fifth of the known cells do.
template <class Test>
std::optional<Code> find_stray(const Names& texts, const Indices& counts, Test fits) {
  std::optional<Code> stray;
  std::size_t stray_count = 0;
  std::size_t known_count = 0;
  for (Code code = 0; code < texts.size(); ++code) {
    const std::string_view text = texts.stored(code);
    if (means_unknown(text)) continue;
    known_count += counts[code];
    if (fits(text)) continue;
    stray_count += counts[code];
    stray = stray.value_or(code);
  }
  return 5 * stray_count <= known_count ? stray : std::nullopt;
}

}  // namespace

std::string doubt_about_text(const Sheet& sheet, Index position) {
  const Cells& cells = sheet.columns[position];
  const Names& texts = cells.texts();
  const auto doubt = [&](Code code, std::string_view what) {
    return fmt::format("{}: {} {}", sheet.place(cells.first_row_of(code), position),
                       in_quotes(texts.stored(code)), what);
  };
  const auto is_number = [](std::string_view text) {
    return !std::isnan(NumberReader().read(text));
  };
  const auto is_truth = [](std::string_view text) { return truth_of(text).has_value(); };

  Index numbers = 0;
  std::array<bool, 2> truths{};
  for (Code code = 0; code < texts.size(); ++code) {
    const std::string_view text = texts.stored(code);
    if (is_number(text)) ++numbers;
    if (const auto truth = text.empty() ? false : truth_of(text)) truths[*truth ? 1 : 0] = true;
  }
  const bool has_both_truths = truths[0] && truths[1];
  if (has_both_truths || numbers > 2) {
    const Indices counts = text_counts(cells);
    if (const auto stray = numbers > 2 ? find_stray(texts, counts, is_number) : std::nullopt)
      return doubt(*stray, "is not a number, so the whole column is read as text");
    if (const auto stray = has_both_truths && texts.size() <= 6
                               ? find_stray(texts, counts, is_truth)
                               : std::nullopt)
      return doubt(*stray, "is neither yes nor no, so the whole column is read as text");
  }

  if (cells.is_mostly_distinct() || (texts.size() > 50 && texts.size() > cells.size() / 2)) {
    return fmt::format(
        "{}, column {}: each of its {} texts is an attribute (the scale ignore leaves it out)",
        sheet.name, in_quotes(cells.name()), texts.size());
  }
  Dictionary simplified;
  for (Code code = 0; code < texts.size(); ++code) {
    std::string text = lower_case(texts.stored(code));
    if (text.size() > 1 && text.ends_with('.')) text.pop_back();
    // Single letters are often codes, in which case matters.
    const Code like = simplified.add(text.size() > 1 ? std::string_view(text) : texts.stored(code));
    if (like != code) return doubt(code, "is kept apart from " + in_quotes(texts.stored(like)));
  }
  return "";
}

}  // namespace closura
