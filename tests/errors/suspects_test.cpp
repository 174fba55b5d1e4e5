#include "closura/errors/suspects.hpp"

#include <gtest/gtest.h>

#include <set>

#include "closura/bits/random.hpp"
#include "closura/context/wording.hpp"
#include "closura/error.hpp"

namespace closura {
namespace {

using Texts = std::vector<std::string>;
using TextRows = std::vector<Texts>;
using Places = std::set<std::pair<Index, Index>>;

Table table_of(const TextRows& rows, const Table* trusted = nullptr) {
  Sheet sheet;
  for (Index column = 0; column < rows.front().size(); ++column) {
    Texts cells;
    for (const Texts& row : rows) cells.push_back(row[column]);
    sheet.columns.push_back(Cells::from_texts("c" + std::to_string(column), cells));
  }
  TableOptions options{.id = "none"};
  if (trusted != nullptr) options.schema = trusted->schema();
  Notes notes;
  return Table::from_sheet(sheet, options, notes);
}

template <class MakeRow>
TextRows rows_from(Index count, MakeRow make_row) {
  TextRows rows(count);
  std::ranges::generate(rows, make_row);
  return rows;
}

std::string yes_no(bool value) { return value ? "yes" : "no"; }
std::string coded(Index value) { return "v" + std::to_string(value); }
void flip(std::string& cell) { cell = yes_no(cell == "no"); }

Places places_of(const std::vector<Suspect>& suspects) {
  Places places;
  for (const Suspect& suspect : suspects) places.emplace(suspect.row, suspect.column);
  return places;
}

// Six kinds. Each has its own pattern in eight columns, and two more columns are noise.
Texts row_of_kind(Index kind, Random& random) {
  Texts row;
  for (const Index pattern : {0b000111, 0b011001, 0b101010, 0b110100, 0b001111, 0b110011})
    row.push_back(yes_no((pattern >> kind & 1) != 0));
  for (const Index value : {kind, kind % 3, random.below(3), random.below(4)})
    row.push_back(coded(value));
  return row;
}

TextRows rows_of_kinds(Index count, Random& random) {
  return rows_from(count, [&] { return row_of_kind(random.below(6), random); });
}

bool holds(const CellCondition& condition, const Table& table, Index row, const Table& judged) {
  const Code code = table.column(condition.column).codes()[row];
  if (code == kUnknown || !condition.is_range) return code == condition.value;
  const Column column = judged.column(condition.column);
  return column.levels()[code] == column.levels()[condition.value];
}

void expect_true_rule(const Suspect& suspect, const Table& trusted, const Table& judged) {
  const CellRule& rule = suspect.rule;
  const auto has_premise = [&](const Table& table, Index row) {
    return std::ranges::all_of(
        rule.premise, [&](const CellCondition& c) { return holds(c, table, row, judged); });
  };
  CellRule counted{rule.premise, rule.conclusion, rule.is_negated};
  counted.is_about_others = &trusted == &judged;
  for (Index row = 0; row < trusted.row_count(); ++row) {
    if ((&trusted == &judged && row == suspect.row) || !has_premise(trusted, row)) continue;
    if (trusted.column(suspect.column).codes()[row] == kUnknown) {
      ++counted.unknown;
    } else {
      ++counted.support;
      counted.exceptions += holds(rule.conclusion, trusted, row, judged) == rule.is_negated;
    }
  }
  EXPECT_EQ(rule, counted);
  EXPECT_GT(rule.support, 0);
  EXPECT_TRUE(has_premise(judged, suspect.row));
  EXPECT_EQ(holds(rule.conclusion, judged, suspect.row, judged), rule.is_negated);
  EXPECT_EQ(suspect.found, judged.column(suspect.column).codes()[suspect.row]);
  EXPECT_NE(suspect.found, kUnknown);
  EXPECT_NE(suspect.found, suspect.expected);
}

TEST(Suspects, QuoteOnlyRulesThatAreTrueWithAnyNumberOfThreads) {
  for (Index seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const auto make_row = [&] {
      const Index kind = random.below(6);
      Texts row = row_of_kind(kind, random);
      const Texts other = row_of_kind(random.below(6), random);
      row.push_back(std::to_string(100 * kind + random.below(90)));
      for (Index column = 0; column < other.size(); ++column) {
        if (random.with_probability(0.02)) row[column] = other[column];
        if (random.with_probability(0.03)) row[column] = "?";
      }
      return row;
    };
    const Table table = table_of(rows_from(4 + 15 * seed, make_row));
    const Table added = table_of(rows_from(20, make_row), &table);
    const auto own = find_suspects(table, {.every_row = true}, {.threads = 1});
    EXPECT_GE(own.size(), table.row_count());
    EXPECT_EQ(own, find_suspects(table, {.every_row = true}, {.threads = 3}));
    for (const Suspect& suspect : own) expect_true_rule(suspect, table, table);
    for (const Suspect& suspect : find_suspects(table, added, {.every_row = true}))
      expect_true_rule(suspect, table, added);
  }
}

TEST(Suspects, AreTheWrongCellsAndNoneOfTheirNeighbours) {
  Random random(1);
  TextRows rows = rows_of_kinds(600, random);
  const TextRows clean = rows;
  EXPECT_TRUE(find_suspects(table_of(rows)).empty());
  Places wrong;
  for (Index row = 0; row < 12; ++row) {
    flip(rows[row][row % 6]);
    wrong.emplace(row, row % 6);
  }
  const Table table = table_of(rows);
  const std::vector<Suspect> suspects = find_suspects(table);
  EXPECT_EQ(places_of(suspects), wrong);
  for (const Suspect& suspect : suspects) {
    EXPECT_EQ(table.column(suspect.column).label(suspect.expected),
              clean[suspect.row][suspect.column]);
  }
}

TEST(Suspects, IncludeAMissingAndASurplusAttributeOfOneRow) {
  Random random(2);
  const Table trusted = table_of(rows_of_kinds(300, random));
  Texts row = row_of_kind(0, random);
  ASSERT_EQ(row[0] + row[2], "yesno");
  flip(row[0]);
  flip(row[2]);
  EXPECT_EQ(places_of(find_suspects(trusted, table_of({row}, &trusted))), (Places{{0, 0}, {0, 2}}));
}

TEST(Suspects, IncludeABrokenDisjunctionUnlessACellIsUnknown) {
  Random random(3);
  const Table trusted = table_of(rows_from(300, [&] {
    const Index bits = random.below(16);
    const bool b = (bits & 1) != 0;
    const bool c = (bits & 2) != 0;
    return Texts{yes_no((b || c) && (bits & 4) != 0), yes_no(b), yes_no(c), yes_no(bits >= 8)};
  }));
  const Table added = table_of(
      {{"yes", "no", "no", "no"}, {"yes", "?", "no", "no"}, {"yes", "no", "yes", "no"}}, &trusted);
  const std::vector<Suspect> suspects = find_suspects(trusted, added);
  ASSERT_EQ(suspects.size(), 1);
  EXPECT_EQ(suspects[0].row, 0);
  EXPECT_EQ(suspects[0].rule.premise.size(), 2);
  EXPECT_EQ(suspects[0].rule.exceptions, 0);
}

TEST(Suspects, IncludeCellsThatBreakADependencyOnOneColumnOrTwo) {
  Random random(4);
  TextRows rows = rows_from(900, [&] {
    const Index customer = random.below(120);
    const Index product = random.below(20);
    const Index size = random.below(4);
    return Texts{coded(customer), coded(customer % 50), coded(product), coded(size),
                 coded((product * 7 + size * 11) % 45)};
  });
  rows[5][1] = rows[5][1] == "v0" ? "v1" : "v0";
  rows[9][4] = rows[9][4] == "v0" ? "v1" : "v0";
  const std::vector<Suspect> suspects = find_suspects(table_of(rows));
  ASSERT_EQ(suspects.size(), 2);
  EXPECT_EQ((std::set{suspects[0].row, suspects[1].row}), (std::set<Index>{5, 9}));
}

TEST(Suspects, IncludeMisspellingsButNotRareCodesOrNumbers) {
  Random random(5);
  TextRows rows = rows_from(400, [&] {
    return Texts{random.below(2) == 0 ? "Lisbon" : "Helsinki",
                 std::to_string(random.below(30)) + " kg",
                 random.below(2) == 0 ? "type a" : "type b"};
  });
  rows[1][0] = "Helsniki";
  rows[2][1] = "1O kg";
  rows[3][1] = "77 kg";
  rows[4][2] = "type c";
  rows[5][0] = "lisbon";
  const Table table = table_of(rows);
  const std::vector<Suspect> suspects = find_suspects(table);
  ASSERT_EQ(places_of(suspects), (Places{{1, 0}, {2, 1}, {5, 0}}));
  EXPECT_EQ(table.column(0).label(suspects[0].expected), "Helsinki");
}

TEST(Suspects, ExcludeARareValueThatDiffersByAWholeWord) {
  TextRows rows = rows_from(100, [] { return Texts{"north general hospital", "a"}; });
  rows[1][0] = "nxrth general hxspital";
  rows[2][0] = "valley general hospital";
  rows[3][0] = "north gxnxrxl hospitxl";
  EXPECT_EQ(places_of(find_suspects(table_of(rows))), (Places{{1, 0}, {3, 0}}));
}

TEST(Suspects, IncludeANewValueUnlessNewValuesAreNormal) {
  Index name = 0;
  const Table trusted = table_of(rows_from(12, [&] {
    ++name;
    return Texts{coded(name), coded(name % 3)};
  }));
  const Table added = table_of({{"other", "v1"}, {"another", "purple"}}, &trusted);
  EXPECT_EQ(places_of(find_suspects(trusted, added)), (Places{{1, 1}}));
}

TEST(Suspects, IncludeANumberThatIsFarOutButNotOneThatIsOnlyNew) {
  Random random(8);
  TextRows rows = rows_from(200, [&] { return Texts{std::to_string(20 + 2 * random.below(30))}; });
  const Table trusted = table_of(rows);
  const Table added = table_of({{"41"}, {"90"}, {"999"}}, &trusted);
  EXPECT_EQ(places_of(find_suspects(trusted, added)), (Places{{2, 0}}));
  rows[7][0] = "-999";
  const std::vector<Suspect> suspects = find_suspects(table_of(rows));
  ASSERT_EQ(places_of(suspects), (Places{{7, 0}}));
  EXPECT_FALSE(suspects[0].can_be_fixed());
}

TEST(Suspects, AreNextToNoneAmongIndependentColumns) {
  Random random(6);
  std::size_t count = 0;
  for (const Index values : {2, 3, 10, 100}) {
    const auto make_row = [&] {
      Texts row(12);
      for (std::string& cell : row)
        cell = coded(std::min(random.below(values), random.below(values)));
      return row;
    };
    count += find_suspects(table_of(rows_from(500, make_row))).size();
  }
  EXPECT_LE(count, 2);
}

TEST(Suspects, AreNoneInTablesWithNothingToCompare) {
  for (const Index rows : {0, 1, 5}) {
    for (const Index columns : {0, 1, 3}) {
      const Table table(Context(BinaryMatrix::from_rows(columns, std::vector<Indices>(rows))));
      EXPECT_TRUE(find_suspects(table, {.every_row = true}).empty());
      EXPECT_TRUE(find_suspects(table, table).empty());
    }
  }
}

TEST(Suspects, RespectTheLimits) {
  const Table wide(Context(BinaryMatrix::from_rows(kMaxCheckedColumns + 1, {})));
  EXPECT_THROW(find_suspects(wide), InputError);
  Random random(7);
  const Table table = table_of(rows_of_kinds(50, random));
  EXPECT_THROW(find_suspects(table, {}, {.is_interrupted = [] { return true; }}), Interrupted);
  EXPECT_THROW(find_suspects(table, table_of({{"a"}})), InputError);
}

}  // namespace
}  // namespace closura
