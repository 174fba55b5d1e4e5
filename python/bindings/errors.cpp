// Finding wrong cells.
#include <nanobind/stl/tuple.h>

#include "bindings.hpp"
#include "closura/io/question_writer.hpp"
#include "closura/io/suspect_writer.hpp"

namespace closura::python {
namespace {

using Edit = std::tuple<Index, Index, Code>;  // A row, a column of the table, and a value.

std::tuple<Results, std::string, std::vector<Edit>> check_ranked(const LoadedTable& rows,
                                                                 const LoadedTable* trusted,
                                                                 bool every_row, const Run& run) {
  const Table& table = rows.table;
  const auto suspects = run_job(run, [&](const RunControl& control) {
    return std::make_shared<std::vector<Suspect>>(
        trusted == nullptr ? find_suspects(table, {every_row}, control)
                           : find_suspects(trusted->table, table, {every_row}, control));
  });
  std::vector<Edit> edits;
  for (const auto [row, column, value] : corrections(*suspects))
    edits.emplace_back(row, column, value);
  return {results_of(suspects->size(),
                     [suspects, table](auto& to, const RunControl& control) {
                       write_suspects(*suspects, table, to, control);
                     }),
          summarize(*suspects, table), edits};
}

Document edited(const Source& source, const LoadedTable& loaded, const std::vector<Edit>& given) {
  std::vector<CellEdit> edits;
  edits.reserve(given.size());
  for (const auto& [row, column, value] : given) edits.push_back({row, column, value});
  return {[=](Output& output, const RunControl& control) {
    write_edited(source, loaded, edits, output, control);
  }};
}

// The row, the column's name and the value as the table spells it.
auto spelled(const LoadedTable& loaded, const std::vector<Edit>& edits) {
  std::vector<std::tuple<Index, std::string, std::string>> cells;
  for (const auto& [row, index, value] : edits) {
    const Column column = loaded.table.column(index);
    cells.emplace_back(row, column.name(), column.values()[value]);
  }
  return cells;
}

// An Examiner keeps its RunControl, so each call lends it that of its own job.
class Interview {
 public:
  Interview(const LoadedTable& trusted, const LoadedTable& rows, bool uses_basis,
            const std::string& kind, const Run& run) {
    with_control(run, [&] {
      RunControl control = run.control;
      control.deadline.reset();
      control.is_interrupted = [this] {
        current_->check();
        return false;
      };
      examiner_.emplace(trusted.table, rows.table,
                        uses_basis ? ExactMethod::basis : ExactMethod::questions, parse_kind(kind),
                        control);
    });
  }
  Interview(const Interview&) = delete;

  using Asked = std::vector<RowQuestion>;

  // About one row, or all of them.
  Asked ask(std::optional<Index> row, const Run& run) {
    Asked asked;
    const auto take = [&](Index about, std::span<const Question> questions) {
      for (const Question& question : questions) asked.emplace_back(about, question);
    };
    with_control(run, [&] {
      row ? take(*row, examiner_->ask_about(*row)) : examiner_->ask_about_all(take);
    });
    return asked;
  }

  void trust(Index row, const Run& run) {
    with_control(run, [&] { examiner_->trust(row); });
  }

  std::vector<Edit> correction(Index row, const Question& question) const {
    std::vector<Edit> edits;
    for (const auto [column, value] : examiner_->correction(row, question))
      edits.emplace_back(row, column, value);
    return edits;
  }

  Results results(Asked given) const {
    const auto asked = std::make_shared<Asked>(std::move(given));
    return results_of(asked->size(),
                      [asked, rows = examiner_->rows()](auto& to, const RunControl& control) {
                        write_questions(*asked, rows, to, control);
                      });
  }

 private:
  void with_control(const Run& run, const std::function<void()>& work) {
    run_job(run, [&](const RunControl& control) {
      current_ = &control;
      work();
    });
  }

  const RunControl* current_ = nullptr;
  std::optional<Examiner> examiner_;
};

}  // namespace

void bind_errors(nb::module_& module) {
  module.def("check_ranked", check_ranked, "rows"_a, "trusted"_a.none(), "every_row"_a, "run"_a);
  module.def("edited", edited);
  module.def("spelled", spelled);
  const nb::class_<Question> question(module, "Question");
  nb::class_<Interview>(module, "Interview")
      .def(nb::init<const LoadedTable&, const LoadedTable&, bool, const std::string&, const Run&>())
      .def("ask", &Interview::ask, "row"_a.none(), "run"_a)
      .def("ask_all",
           [](Interview& self, const Run& run) { return self.results(self.ask({}, run)); })
      .def("trust", &Interview::trust)
      .def("correction", &Interview::correction)
      .def("results", &Interview::results);
}

}  // namespace closura::python
