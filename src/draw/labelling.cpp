#include "draw/labelling.hpp"

#include <fmt/format.h>

#include <cmath>

#include "closura/context/wording.hpp"
#include "closura/io/escape.hpp"
#include "draw/text.hpp"

namespace closura::draw {
namespace {

constexpr double kWidestLabelLine = 200;
constexpr double kWidestSharedLine = 90;  // One that holds several names.
constexpr std::size_t kMostLinesOfName = 3;
constexpr std::size_t kMostBytesOfName = 2000;
// Beyond this, an iceberg would repeat long lists of objects at each of its lowest nodes.
constexpr Index kMostObjectsNamedInIceberg = 40;

std::vector<std::string> lines_of_name(std::string name, std::size_t most_lines) {
  if (name.size() > kMostBytesOfName) {
    const auto parts = graphemes(name);
    const auto start = [&](std::size_t i) { return parts[i].data() - name.data(); };
    const std::size_t kept = std::min(parts.size() / 2, kMostBytesOfName / 8);
    name.erase(start(kept), start(parts.size() - 1 - kept / 2) - start(kept));
  }
  if (name.find_first_not_of(' ') == std::string::npos) return {"(no name)"};
  name = printable(name);
  // Lines of about equal length make a smaller box than full ones.
  auto lines = wrap(name, kWidestLabelLine, most_lines);
  if (lines.size() == 1) return lines;
  const auto even = wrap(name, std::min(kWidestLabelLine, text_width(name) / lines.size() + 25), 0);
  return even.size() == lines.size() ? even : lines;
}

// As many names as fit, and a count of the others.
std::vector<std::string> fold(const Side& side, const Indices& members, std::size_t most_lines) {
  std::vector<std::string> lines;
  std::size_t shown = 0;
  for (; shown < members.size(); ++shown) {
    auto name = lines_of_name(side.label(members[shown]), std::min(most_lines, kMostLinesOfName));
    const bool is_last = shown + 1 == members.size();
    const bool shares_line = shown > 0 && name.size() == 1 &&
                             text_width(lines.back() + " " + name[0]) <= kWidestSharedLine;
    const std::size_t needed = lines.size() + (shares_line ? 0 : name.size()) + (is_last ? 0 : 1);
    if (shown > 0 && needed > most_lines) break;
    if (!is_last) name.back() += ',';
    if (shares_line) {
      lines.back() += " " + name[0];
    } else {
      lines.insert(lines.end(), name.begin(), name.end());
    }
  }
  if (shown < members.size()) lines.push_back("+" + grouped(members.size() - shown) + " more");
  return lines;
}

Label sized_label(Index node, Label::Role role, std::vector<std::string> lines) {
  Box box{.height = kLineHeight * lines.size()};
  for (const std::string& line : lines)
    box.width = std::max(box.width, std::ceil(text_width(line)) + 2 * kLabelPadding);
  return {node, role, std::move(lines), box};
}

// Such as "the attributes named at or above it".
std::string reading(const Side& side, std::string_view noun, bool looks_up) {
  return fmt::format(fmt::runtime(side.is_complemented ? "all {} but those ruled out at or {} it"
                                                       : "the {} named at or {} it"),
                     noun, looks_up ? "above" : "below");
}

}  // namespace

Labelling label_concepts(const View& view, const Lattice& lattice, bool is_iceberg,
                         const RunControl& control) {
  const bool shows_supports = is_iceberg && view.object_count() > kMostObjectsNamedInIceberg;
  const std::size_t most_lines = lattice.size() <= 30 ? 5 : lattice.size() <= 70 ? 3 : 2;
  const std::vector<Concept> introduced = reduced_labels(lattice, control);
  Labelling result;
  for (Index node = 0; node < lattice.size(); ++node) {
    const auto add = [&](Label::Role role, std::vector<std::string> lines) {
      if (!lines.empty()) result.labels.push_back(sized_label(node, role, std::move(lines)));
    };
    add(Label::Role::attributes, fold(view.intents(), introduced[node].intent, most_lines));
    if (shows_supports) {
      add(Label::Role::support, {grouped(view.support(lattice.support(node)))});
    } else {
      add(Label::Role::objects, fold(view.extents(), introduced[node].extent, most_lines));
    }
  }
  result.key = fmt::format(
      "A node has {}, and {}.", reading(view.intents(), "attributes", !view.is_reversed()),
      shows_supports ? "as many objects as its number says"
                     : reading(view.extents(), "objects (italic)", view.is_reversed()));
  return result;
}

}  // namespace closura::draw
