#include "closura/io/measured_concepts.hpp"

#include "closura/error.hpp"
#include "closura/io/measure_fields.hpp"

namespace closura {

std::uint64_t write_measured_concepts(const View& view, std::span<const Subtree> subtrees,
                                      Index min_support, const MeasureRequest& request,
                                      ConceptFormat format, bool with_extents, ConceptOrder order,
                                      Output& output, const RunControl& control) {
  if (request.is_empty()) {
    return write_concepts(view, subtrees, min_support, ConceptLines(view, format, with_extents),
                          order, output, control);
  }
  if (request.by && !request.top)
    throw InputError("--by says how to choose the best concepts: say how many with --top");
  if (request.top && subtrees.size() > 1)
    throw InputError("the best concepts cannot be chosen within a shard");
  std::vector<Measure> shown = request.measures;
  if (request.by && format != ConceptFormat::fimi) shown.push_back(*request.by);
  MeasureFields fields(view, shown, format == ConceptFormat::text, control);
  const ConceptLines lines(view, format, with_extents, fields.names());
  if (!request.top) {
    if (subtrees.size() == 1 && subtrees[0] == Subtree()) fields.expect_all(min_support);
    return write_concepts(view, subtrees, min_support, lines, order, output, control, fields);
  }
  const Measure by = request.by.value_or(shown.empty() ? Measure::support : shown[0]);
  std::vector<Concept> best;
  if (!subtrees.empty())
    best = top_concepts(view, *request.top, by, {min_support, subtrees[0]}, control);
  output.write(lines.header());
  Buffer<char> text;
  for (const Concept& one : best) {
    control.check();
    text.clear();
    lines.append(text, one.extent, one.intent, one.extent.size(),
                 fields(one.intent, one.extent.size()));
    output.write({text.data(), text.size()});
  }
  return best.size();
}

}  // namespace closura
