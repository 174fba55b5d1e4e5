// Burmeister's format and Galicia's slf, which both give two counts, the names, and a grid.
#include "closura/io/cxt.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstring>

#include "closura/context/text.hpp"
#include "closura/context/wording.hpp"
#include "io/lines.hpp"
#include "io/table_formats.hpp"

namespace closura {
namespace {

constexpr Word kEachByte = 0x0101010101010101;

// Turns eight cells into eight bits. Any byte but X, x and a dot leaves a trace in `faults`.
Word pack_eight_cells(Word cells, Word& faults) {
  const Word crosses = cells >> 6 & kEachByte;
  faults |= (cells | crosses << 5) ^ (kEachByte * '.' + crosses * ('x' - '.'));
  return crosses * 0x0102040810204080 >> 56;
}

// `text_end` bounds what may be read. Returns whether all cells are X, x or dots.
bool pack_cells(std::string_view cells, const char* text_end, Word* row) {
  const auto load = [](const char* bytes, std::size_t size) {
    Word word = 0;
    std::memcpy(&word, bytes, size);
    return word;
  };
  Word faults = 0;
  for (; cells.size() >= 64; cells.remove_prefix(64)) {
    Word word = 0;
    for (std::size_t i = 0; i < 64; i += 8)
      word |= pack_eight_cells(load(&cells[i], 8), faults) << i;
    *row++ = word;
  }
  if (cells.empty()) return faults == 0;
  Word word = 0;
  for (std::size_t i = 0; i < cells.size(); i += 8) {
    const Word given = low_bits(8 * (cells.size() - i));
    const Word bytes =
        text_end - &cells[i] >= 8 ? load(&cells[i], 8) : load(&cells[i], text_end - &cells[i]);
    word |= pack_eight_cells((bytes & given) | (kEachByte * '.' & ~given), faults) << i;
  }
  *row = word;
  return faults == 0;
}

class GridReader {
 public:
  GridReader(const Source& source, const RunControl& control)
      : source_(source), lines_(source.bytes()), control_(control), pacer_(control) {}

  Context read_cxt() {
    if (next_filled("the letter B") != "B")
      fail("a .cxt file starts with a line that holds only B; name another format with --from");
    Lines ahead = lines_;
    const bool lacks_title = is_whole_number(trimmed(ahead.next())) &&
                             is_whole_number(trimmed(ahead.next())) &&
                             !is_whole_number(trimmed(ahead.next()));
    if (!lacks_title) next("a title or an empty line");
    read_counts();
    if (!lines_.at_end() && trimmed(lines_.peek()).empty()) lines_.next();
    Names objects = read_names(object_count_, "an object's name");
    Names attributes = read_names(attribute_count_, "an attribute's name");
    return {std::move(objects), std::move(attributes), read_rows()};
  }

  Context read_slf() {
    expect_section("[Lattice]");
    read_counts();
    expect_section("[Objects]");
    Names objects = read_names(object_count_, "an object's name");
    expect_section("[Attributes]");
    Names attributes = read_names(attribute_count_, "an attribute's name");
    expect_section("[relation]");
    return {std::move(objects), std::move(attributes), read_rows()};
  }

 private:
  [[noreturn]] void fail(std::string_view message) const { source_.fail(lines_.number(), message); }

  std::string_view next(std::string_view expected) {
    const bool has_ended = lines_.at_end();
    const std::string_view line = lines_.next();
    if (has_ended) {
      fail(
          fmt::format("the file ends where {} should be; it may be cut off, or the counts in its "
                      "header too high",
                      expected));
    }
    pacer_.tick(line.size() + 1);
    return trimmed(line);
  }

  std::string_view next_filled(std::string_view expected) {
    std::string_view line;
    while (line.empty()) line = next(expected);
    return line;
  }

  void expect_section(std::string_view heading) {
    const std::string_view line = next_filled(heading);
    if (lower_case(line) == lower_case(heading)) return;
    fail(fmt::format("expected {}, not {}; check the counts in the header", heading,
                     in_quotes(line)));
  }

  Index read_count(std::string_view what) {
    const std::string_view text = next_filled(what);
    if (!is_whole_number(text))
      fail(fmt::format("expected {}, not {}; correct the header", what, in_quotes(text)));
    std::uint64_t count = 0;
    const auto error = std::from_chars(text.begin(), text.end(), count).ec;
    if (error != std::errc() || count > kMaxContextSide || count > source_.bytes().size()) {
      fail(
          fmt::format("{} is {}, more than this file can hold; correct the header, or check "
                      "whether the file is cut off",
                      what, text.substr(0, 30)));
    }
    return count;
  }

  void read_counts() {
    object_count_ = read_count("the number of objects");
    attribute_count_ = read_count("the number of attributes");
  }

  Names read_names(Index count, std::string_view what) {
    Names names;
    for (Index i = 0; i < count; ++i) {
      const std::string_view name = next(what);
      is_plain_text(name) ? names.push_back(name) : names.push_back(normalized(name));
    }
    return names;
  }

  BinaryMatrix read_rows() {
    const std::size_t width = words_for(attribute_count_);
    // Whatever the header claims, there is room only for the rows that the file can hold, and one.
    const std::size_t room =
        width == 0
            ? 0
            : std::min<std::size_t>(object_count_, lines_.rest().size() / attribute_count_ + 1);
    control_.check_room_for(room * width * sizeof(Word));
    Buffer<Word> words(room * width);
    const char* const text_end = source_.bytes().data() + source_.bytes().size();
    for (std::size_t object = 0; object < room; ++object) {
      const std::string_view cells = next_filled("a row of crosses");
      Word* const row = &words[object * width];
      if (cells.size() != attribute_count_ || !pack_cells(cells, text_end, row))
        read_loose_row(cells, row);
    }
    while (!lines_.at_end()) {
      if (!trimmed(lines_.next()).empty())
        fail("there are more lines than the header accounts for; correct its counts");
    }
    return BinaryMatrix::from_words(object_count_, attribute_count_, std::move(words));
  }

  // Also takes 1 and 0, and spaces between the cells.
  void read_loose_row(std::string_view cells, Word* row) const {
    std::fill_n(row, words_for(attribute_count_), 0);
    std::size_t count = 0;
    for (const char cell : cells) {
      if (cell == ' ' || cell == '\t') continue;
      const bool is_cross = cell == 'X' || cell == 'x' || cell == '1';
      if (!is_cross && cell != '.' && cell != '0') {
        fail(fmt::format(
            "cell {} of {} is not X, a dot, 1 or 0; correct it, or the counts in the header",
            count + 1, in_quotes(cells)));
      }
      if (count < attribute_count_) row[count / 64] |= static_cast<Word>(is_cross) << count % 64;
      ++count;
    }
    if (count == attribute_count_) return;
    fail(fmt::format("the row has {}, but the header says {}; {}", counted(count, "cell"),
                     attribute_count_,
                     lines_.at_end() && count < attribute_count_ ? "the file may be cut off"
                                                                 : "correct one of them"));
  }

  const Source& source_;
  Lines lines_;
  const RunControl& control_;
  Pacer pacer_;
  Index object_count_ = 0;
  Index attribute_count_ = 0;
};

}  // namespace

Context read_cxt(const Source& source, const RunControl& control) {
  return GridReader(source, control).read_cxt();
}

Context read_slf(const Source& source, const RunControl& control) {
  return GridReader(source, control).read_slf();
}

void write_cxt(ContextWriting& to) {
  const Context& context = to.context;
  to.write(fmt::format("B\n\n{}\n{}\n\n", context.object_count(), context.attribute_count()));
  bool has_line_breaks = false;
  for (const Names* const names : {&context.objects(), &context.attributes()}) {
    for (Index i = 0; i < names->size(); ++i) {
      std::string name = (*names)[i];
      for (char& letter : name) {
        if (letter != '\n' && letter != '\r') continue;
        letter = ' ';
        has_line_breaks = true;
      }
      to.write(name += '\n');
    }
  }
  to.lose_if(has_line_breaks, "line breaks within names");
  std::string line;
  for (Index object = 0; object < context.object_count(); ++object) {
    line.assign(context.attribute_count(), '.');
    context.rows().row(object).for_each([&](Index attribute) { line[attribute] = 'X'; });
    to.write(line += '\n');
  }
}

}  // namespace closura
