#include "errors/spelling.hpp"

#include <map>
#include <numeric>
#include <unordered_map>

#include "closura/run/parallel.hpp"
#include "context/edit_distance.hpp"

namespace closura::ranked {
namespace {

// A model is at least so many times as common as its misspelling.
constexpr Index kRarity = 10;
constexpr Index kMostModels = 256;

// With a 0 for each number, since "12 kg" is no misspelling of "13 kg" but "1x kg" is.
std::string form_of(std::string_view text) {
  std::string form;
  for (const char letter : text) {
    if (letter < '0' || letter > '9') {
      form += letter;
      continue;
    }
    if (form.ends_with("0.") || form.ends_with("0,") || form == "-" || form == ".") form.pop_back();
    if (!form.ends_with('0')) form += '0';
  }
  return form;
}

// Slips are few or scattered. Many changes in one stretch, as in "north wing" and "lower wing",
// make another word.
bool is_another_word(std::u32string_view rare, std::u32string_view model, Index distance) {
  constexpr Index kMostSlipsTogether = 3;
  const std::size_t start = std::ranges::mismatch(rare, model).in1 - rare.begin();
  rare.remove_prefix(start);
  model.remove_prefix(start);
  const std::size_t end =
      std::mismatch(rare.rbegin(), rare.rend(), model.rbegin(), model.rend()).first - rare.rbegin();
  return distance > kMostSlipsTogether &&
         2 * std::size_t{distance} > std::max(rare.size(), model.size()) - end;
}

struct Spelling {
  Code value;
  Index form;
  Index form_count;  // Of trusted rows.
  Letters letters;
};

// The values of one column.
class Vocabulary {
 public:
  Vocabulary() = default;

  Vocabulary(const Feature& feature, Pacer& pacer) : row_count_(feature.known_count()) {
    const Names& values = feature.source().values();
    models_of_.assign(values.size(), kUnknown);
    std::unordered_map<std::string, Index> forms;
    Indices form_of_value;
    Indices form_counts;
    for (Code value = 0; value < values.size(); ++value) {
      pacer.tick(100);
      form_of_value.push_back(forms.emplace(form_of(values[value]), forms.size()).first->second);
      form_counts.resize(forms.size());
      form_counts[form_of_value.back()] += feature.counts()[value];
    }
    if (forms.size() < 2) return;

    const Index commonest = std::ranges::max(form_counts);
    for (const Code value : by_falling_count(feature.counts())) {
      const Index form = form_of_value[value];
      const Index count = form_counts[form];
      const bool is_model = count >= kRarity && models_.size() < kMostModels;
      const bool is_rare = std::size_t{kRarity} * std::max<Index>(count, 1) <= commonest;
      if (!is_model && !is_rare) continue;
      const Spelling spelling{value, form, count, letters_of(values[value])};
      if (spelling.letters.size() > kLongestSpelling) continue;
      if (is_model) models_.push_back(spelling);
      if (is_rare) rare_.push_back(spelling);
    }
  }

  // Where rare values are mostly near copies, a third of the letters may differ. Where they are a
  // normal thing, as among names, only one letter in a long value may.
  void match_near_copies(Pacer& pacer) {
    std::vector<std::pair<const Spelling*, Match>> matches;
    std::size_t tried = 0;
    const auto are_mostly_copies = [&] { return 2 * matches.size() > tried; };
    for (const Spelling& rare : rare_) {
      if (rare.form_count > std::max<Index>(2, row_count_ / 100)) continue;
      const bool is_hopeless = ++tried > 1000 && !are_mostly_copies();
      const Match match = nearest(rare, is_hopeless ? 1 : rare.letters.size() / 3, pacer);
      if (match.model != nullptr &&
          !is_another_word(rare.letters, match.model->letters, match.distance) &&
          !has_sibling(*match.model, match.distance, rare, pacer))
        matches.emplace_back(&rare, match);
    }
    for (const auto& [rare, match] : matches) {
      if (!are_mostly_copies() && match.distance > (rare->letters.size() >= 10 ? 1 : 0)) continue;
      models_of_[rare->value] = match.model->value;
      Letters& slips = slips_.emplace_back();
      std::ranges::copy_if(rare->letters, std::back_inserter(slips), [&](char32_t letter) {
        return match.model->letters.find(letter) == Letters::npos;
      });
    }
  }

  // For each misspelling, the letters that its model does not have.
  const std::vector<Letters>& slips() const { return slips_; }

  // Also takes values, however short, that differ from a model only by holding this letter.
  void match_habit(char32_t habit, Pacer& pacer) {
    const auto fits = [&](char32_t held, char32_t meant) { return held == meant || held == habit; };
    for (const Spelling& rare : rare_) {
      const std::size_t slipped = std::ranges::count(rare.letters, habit);
      if (slipped == 0 || slipped == rare.letters.size()) continue;
      pacer.tick(models_.size());
      const auto model = std::ranges::find_if(models_, [&](const Spelling& common) {
        return outnumbers(common, rare) && std::ranges::equal(rare.letters, common.letters, fits);
      });
      if (model != models_.end()) models_of_[rare.value] = model->value;
    }
  }

  std::vector<Code> take_models() { return std::move(models_of_); }

 private:
  struct Match {
    const Spelling* model = nullptr;
    Index distance = 0;
  };

  static bool outnumbers(const Spelling& model, const Spelling& rare) {
    return model.form_count >= std::size_t{kRarity} * rare.form_count;
  }

  // The commonest of the nearest models.
  Match nearest(const Spelling& rare, Index most, Pacer& pacer) const {
    Match best{nullptr, most + 1};
    for (const Spelling& model : models_) {
      if (best.distance == 0) break;
      if (!outnumbers(model, rare)) continue;
      pacer.tick(rare.letters.size());
      const Index distance = edit_distance(rare.letters, model.letters, best.distance - 1);
      if (distance < best.distance) best = {&model, distance};
    }
    return best;
  }

  // Whether a common value is just as near to the model, as in a list of codes like "type a".
  bool has_sibling(const Spelling& model, Index distance, const Spelling& rare,
                   Pacer& pacer) const {
    return std::ranges::any_of(models_, [&](const Spelling& other) {
      pacer.tick(model.letters.size());
      return other.form != model.form && other.form != rare.form &&
             other.form_count > model.form_count / 50 &&
             edit_distance(other.letters, model.letters, distance) <= distance;
    });
  }

  Index row_count_ = 0;
  std::vector<Spelling> models_;  // Commonest first.
  std::vector<Spelling> rare_;
  std::vector<Code> models_of_;
  std::vector<Letters> slips_;
};

// The letters that turn up in a quarter or more of many misspellings, as when a scanner reads "l"
// as "1" or an export turns accents into "?".
Letters habits_of(std::span<const Vocabulary> vocabularies) {
  std::map<char32_t, std::size_t> counts;
  std::size_t total = 0;
  for (const Vocabulary& vocabulary : vocabularies) {
    for (const Letters& slips : vocabulary.slips()) {
      ++total;
      for (std::size_t i = 0; i < slips.size(); ++i) counts[slips[i]] += slips.find(slips[i]) == i;
    }
  }
  Letters habits;
  for (const auto& [letter, count] : counts) {
    if (count >= 20 && 4 * count >= total) habits += letter;
  }
  return habits;
}

}  // namespace

std::vector<std::vector<Code>> find_misspellings(const Grid& grid, const RunControl& control) {
  std::vector<Vocabulary> vocabularies(grid.column_count());
  parallel_for(control, grid.column_count(), [&](std::size_t column, unsigned /*worker*/) {
    Pacer pacer(control);
    vocabularies[column] = Vocabulary(grid.feature(column), pacer);
    vocabularies[column].match_near_copies(pacer);
  });
  const Letters habits = habits_of(vocabularies);
  Pacer pacer(control);
  std::vector<std::vector<Code>> models;
  for (Vocabulary& vocabulary : vocabularies) {
    for (const char32_t habit : habits) vocabulary.match_habit(habit, pacer);
    models.push_back(vocabulary.take_models());
  }
  return models;
}

}  // namespace closura::ranked
