#include <cmath>
#include <numeric>

#include "closura/search/agreement.hpp"
#include "report/findings.hpp"
#include "report/sections.hpp"

namespace closura {
namespace {

constexpr Index kMostObjectsInHeatMap = 60;

Agreement pair_agreement(const View& view, Index first, Index second) {
  return agreement_of(view, std::array{first, second});
}

// Each object is followed by the one that is left and most like it, so that camps show as blocks.
Indices chained_by_agreement(const View& view, Index count, const RunControl& control) {
  Indices chain = indices_below(count);
  for (auto next = chain.begin() + 1; next < chain.end(); ++next) {
    control.check();
    const auto nearest = std::ranges::max_element(next, chain.end(), {}, [&](Index object) {
      return pair_agreement(view, next[-1], object).degree();
    });
    std::rotate(next, nearest, nearest + 1);
  }
  return chain;
}

Html heat_cell(const View& view, Index first, Index second) {
  if (first == second) return html("<td></td>");
  const Names& objects = view.context().objects();
  const Agreement agreement = pair_agreement(view, first, second);
  return html(R"(<td style="--degree:{0}%" title="{1} and {2} share {3} of {4} choices">{0}</td>)",
              std::lround(100 * agreement.degree()), clipped(objects[first]),
              clipped(objects[second]), agreement.shared, agreement.chosen);
}

}  // namespace

Html agreement_section(const View& view, const Effort& effort) {
  if (view.object_count() < 2) return html("<p>It takes two rows to agree.</p>\n");
  const Indices chain = chained_by_agreement(
      view, std::min(view.object_count(), kMostObjectsInHeatMap), effort.control);
  Html head;
  Html body;
  for (const Index object : chain) {
    effort.control.check();
    const Html name = clipped(view.context().objects()[object]);
    head += html("<th>{}</th>", name);
    body += html(R"(<tr><th scope="row">{}</th>)", name);
    for (const Index other : chain) body += heat_cell(view, object, other);
    body += html("</tr>\n");
  }
  Html markup = html(
      "<p>Of all the choices that either of two rows made, the percentage that both made. Rows "
      "that choose alike stand together.</p>\n<div class=\"sheet heat\" tabindex=\"0\"><table>\n"
      "<thead><tr><td></td>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
      head, body);
  if (chain.size() < view.object_count()) {
    markup += limit_note(
        "These are the first {} of {} rows. <code>closura agreement</code> ranks all pairs.",
        chain.size(), view.object_count());
  }
  return markup;
}

}  // namespace closura
