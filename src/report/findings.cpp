#include "report/findings.hpp"

#include "closura/context/wording.hpp"

namespace closura {

void FindingsTable::add_row(const std::vector<Html>& cells) {
  rows_ += html("<tr>");
  for (std::size_t i = 0; i < cells.size(); ++i) {
    rows_ += html(R"(<td class="{}" data-heading="{}">{}</td>)", headings_[i].style,
                  headings_[i].text, cells[i]);
  }
  rows_ += html("</tr>\n");
  ++size_;
}

Html FindingsTable::markup() const {
  if (size_ == 0) return {};
  Html head;
  for (const Heading& heading : headings_)
    head += html(R"(<th class="{}">{}</th>)", heading.style, heading.text);
  return html(
      "<div class=\"sheet findings\"><table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>"
      "</table></div>\n",
      head, rows_);
}

Html name_boxes(const Names& names, std::span<const Index> chosen, Index most) {
  const std::size_t shown = chosen.size() <= most + 1 ? chosen.size() : most;
  Html items;
  for (const Index index : chosen.first(shown)) items += html("<li>{}</li>", clipped(names[index]));
  if (shown < chosen.size())
    items += html(R"(<li class="more">and {} more</li>)", chosen.size() - shown);
  return html(R"(<ul class="names">{}</ul>)", items);
}

Html clipped(std::string_view text) {
  constexpr std::size_t kMostBytes = 160;
  const std::string_view start = start_of(text, kMostBytes);
  return html(start == text ? "{}" : "{}…", start);
}

}  // namespace closura
