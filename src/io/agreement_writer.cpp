#include "closura/io/agreement_writer.hpp"

#include <fmt/compile.h>

#include "io/bulk_text.hpp"

namespace closura {
namespace {

// Some groups, each with its agreement.
struct AgreedGroups {
  std::size_t count;
  std::function<std::pair<Indices, Agreement>(std::size_t)> at;
};

AgreedGroups one_group(const View& view, std::span<const Index> group) {
  return {1, [group, agreement = agreement_of(view, group)](std::size_t) {
            return std::pair(Indices(group.begin(), group.end()), agreement);
          }};
}

AgreedGroups each_pair(std::span<const PairAgreement> pairs) {
  return {pairs.size(), [pairs](std::size_t i) {
            return std::pair(Indices{pairs[i].first, pairs[i].second}, pairs[i].agreement);
          }};
}

std::size_t longest_of(const Names& names) {
  std::size_t longest = 0;
  for (Index i = 0; i < names.size(); ++i) longest = std::max(longest, names[i].size());
  return longest;
}

void write_groups(const View& view, const AgreedGroups& groups, RecordWriter& records,
                  const RunControl& control) {
  const auto objects = SetNames::of(view.extents());
  const auto attributes = SetNames::of(view.intents());
  records.begin({"group", "shared", "chosen", "degree", "intent"});
  const auto record_at = [&](std::size_t i) {
    const auto [group, agreement] = groups.at(i);
    return record_of(objects->set(group), std::uint64_t{agreement.shared},
                     std::uint64_t{agreement.chosen}, agreement.degree(),
                     NameSet{attributes.get(), view.context().intent_of(group)});
  };
  records.write_each(groups.count, record_at, control);
}

void write_groups(const View& view, const AgreedGroups& groups, Output& output,
                  const RunControl& control) {
  const auto objects = SetNames::of(view.extents());
  const auto attributes = SetNames::of(view.intents());
  const std::size_t group_width = std::clamp<std::size_t>(
      groups.count == 1 ? objects->spell(groups.at(0).first, SetStyle::text).size()
                        : 2 * longest_of(view.context().objects()) + 2,
      5, 40);
  const std::size_t count_width =
      std::max<std::size_t>(6, 4 + 2 * std::to_string(view.intents().size()).size());
  const auto line = [&](std::string_view degree, std::string_view shared, std::string_view group,
                        std::string_view intent) {
    return fmt::format("{:>6}  {:>{}}  {:<{}}  {}\n", degree, shared, count_width, group,
                       group_width, intent);
  };
  output.write(line("degree", "shared", "group", "what they share"));
  spell_in_order(groups.count, output, control, [&](std::size_t i, Buffer<char>& text) {
    const auto [group, agreement] = groups.at(i);
    const Indices intent = view.context().intent_of(group);
    append_text(text, line(fmt::format(FMT_COMPILE("{:.3f}"), agreement.degree()),
                           fmt::format(FMT_COMPILE("{} of {}"), agreement.shared, agreement.chosen),
                           objects->spell(group, SetStyle::text),
                           intent.empty() ? "nothing" : attributes->spell(intent, SetStyle::text)));
  });
}

}  // namespace

void write_agreement(const View& view, std::span<const Index> group, Output& text,
                     const RunControl& control) {
  write_groups(view, one_group(view, group), text, control);
}

void write_agreement(const View& view, std::span<const Index> group, RecordWriter& records,
                     const RunControl& control) {
  write_groups(view, one_group(view, group), records, control);
}

void write_agreement(const View& view, std::span<const PairAgreement> pairs, Output& text,
                     const RunControl& control) {
  write_groups(view, each_pair(pairs), text, control);
}

void write_agreement(const View& view, std::span<const PairAgreement> pairs, RecordWriter& records,
                     const RunControl& control) {
  write_groups(view, each_pair(pairs), records, control);
}

}  // namespace closura
