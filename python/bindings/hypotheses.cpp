// Learning, prediction, the chance of accidents, and the generators.
#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include "bindings.hpp"
#include "closura/context/random_set_valued.hpp"
#include "closura/hypotheses/generate.hpp"
#include "closura/io/chance_writer.hpp"
#include "closura/io/hypothesis_writer.hpp"
#include "closura/io/model_json.hpp"
#include "closura/io/prediction_writer.hpp"
#include "closura/io/read_table.hpp"
#include "closura/io/set_valued_csv.hpp"

namespace closura::python {
namespace {

void make_learn_options(LearnOptions* self, const std::string& method,
                        const std::string& min_support, double alpha, Index permutations,
                        Index samples, std::uint64_t seed) {
  new (self) LearnOptions{
      learner_named(method), MinSupport::parse(min_support), alpha, permutations, samples, seed};
}

// The model, its hypotheses, notes, and sentences on accidents. If `labels` are given, the table's
// classes are their places.
auto learn_model(const LoadedTable& loaded, const LearnOptions& options,
                 const std::optional<NameList>& labels, const Run& run) {
  const auto learned = run_job(run, [&](const RunControl& control) {
    return std::make_shared<Learned>(learn(loaded.table, options, control));
  });
  if (labels) {
    for (Model::Class& label : learned->model.classes)
      label.name = labels->at(std::stoul(label.name));
  }
  const Results hypotheses{
      [learned](RecordWriter& to, const RunControl&) { write_hypotheses(learned->model, to); },
      {[learned, options](Output& to, const RunControl&) {
        write_hypotheses(*learned, options, to);
      }},
      learned->model.hypotheses.size()};
  return std::tuple(learned->model, hypotheses, learned->notes, learned->expected_accidents);
}

// A saved model keeps only the outcome of its test, and these options would have given that.
LearnOptions options_behind(const Model& model) {
  LearnOptions options{.permutations = 0};
  for (const Hypothesis& hypothesis : model.hypotheses) {
    if (hypothesis.p_value < 1) options.permutations = 1;
    if (hypothesis.is_significant) options.alpha = std::max(options.alpha, hypothesis.p_value);
  }
  return options;
}

// Row by row, a score for each class.
NumpyVector<double> scores_of(const Model& model, const LoadedTable& rows, const Run& run) {
  return to_numpy(run_job(run, [&](const RunControl& control) {
    Buffer<double> scores;
    const auto keep = [&](Index /*row*/, const Prediction& prediction) {
      for (const double score : prediction.scores) scores.push_back(score);
    };
    predict(model, rows.table, keep, control);
    return scores;
  }));
}

void bind_model(nb::module_& module) {
  nb::class_<LearnOptions>(module, "LearnOptions").def("__init__", make_learn_options);
  nb::class_<Model>(module, "Model")
      .def_static("read", read_model)
      .def_ro("target", &Model::target)
      .def_ro("schema", &Model::schema)
      .def_prop_ro("classes",
                   [](const Model& model) {
                     NameList names;
                     for (const Model::Class& label : model.classes) names.push_back(label.name);
                     return names;
                   })
      .def("document",
           [](const Model& model) {
             return Document{[model](Output& to, const RunControl&) { write_model(model, to); }};
           })
      .def("hypotheses",
           [](const Model& model) {
             const auto as_records = [model](RecordWriter& to, const RunControl&) {
               write_hypotheses(model, to);
             };
             const auto as_text = [model](Output& to, const RunControl&) {
               write_hypotheses(Learned{model}, options_behind(model), to);
             };
             return Results{as_records, {as_text}, model.hypotheses.size()};
           })
      .def("predictions",
           [](const Model& model, const LoadedTable& rows, bool abstain) {
             return results_of(rows.table.row_count(),
                               [=, table = rows.table](auto& to, const RunControl& control) {
                                 write_predictions(model, table, abstain, to, control);
                               });
           })
      .def("scores", scores_of);
  module.def("learn", learn_model, "table"_a, "options"_a, "labels"_a.none(), "run"_a);
  module.def("unseen_values",
             [](const LoadedTable& rows) { return describe_unseen_values(rows.table); });
  module.def("with_target", [](const LoadedTable& loaded, const Cells& classes) {
    return LoadedTable{loaded.table.with_target(classes), loaded.format};
  });
  module.def("cross_validate", [](const LoadedTable& loaded, Index folds,
                                  const LearnOptions& options, const Run& run) {
    const Validation validation = run_job(run, [&](const RunControl& control) {
      return cross_validate(loaded.table, folds, options, control);
    });
    return Results{
        [=](RecordWriter& to, const RunControl&) { write_validation(validation, to); },
        {[=](Output& to, const RunControl&) { to.write(describe_validation(validation)); }},
        1};
  });
}

Results chance_of(Index attributes, double density, std::uint64_t counterexamples, Index parents,
                  std::uint64_t trials, double epsilon, std::uint64_t seed, const Run& run) {
  const ChanceQuestion question{{attributes, density, counterexamples, parents}, trials, epsilon};
  const ChanceFigures figures = run_job(
      run, [&](const RunControl& control) { return chance_figures(question, seed, control); });
  return {[=](RecordWriter& to, const RunControl&) { write_chance(figures, to); },
          {[=](Output& to, const RunControl&) { write_chance(question, figures, to); }},
          1};
}

ParsedTable generated(const Run& run, const std::function<Context(const RunControl&)>& generate) {
  return data_of(run_job(run, generate));
}

void bind_generators(nb::module_& module) {
  module.def("random_table", [](Index objects, Index attributes, double density, std::uint64_t seed,
                                const Run& run) {
    return generated(run, [&](const RunControl& control) {
      return random_context(objects, attributes, density, seed, control);
    });
  });
  module.def(
      "planted_table", [](Index examples, Index counterexamples, Index causes, Index cause_size,
                          Index noise, double density, std::uint64_t seed, const Run& run) {
        return generated(run, [&](const RunControl& control) {
          return planted_context({examples, counterexamples, causes, cause_size, noise, density},
                                 seed, control);
        });
      });
  module.def("set_valued_table", [](Index objects, Index attributes, const std::string& values,
                                    const std::array<double, kValueCount>& weights, double second,
                                    std::uint64_t seed, const Run& run) {
    return run_job(run, [&](const RunControl& control) {
      const SetValuedRecipe recipe{objects, attributes, parse_value_names(values), weights, second};
      StringOutput csv;
      write_set_valued(random_set_valued(recipe, seed, control), Spelling::braces, csv, control);
      return parse_table(Source("the table", csv.text()), "csv", control);
    });
  });
}

}  // namespace

void bind_hypotheses(nb::module_& module) {
  bind_model(module);
  module.def("chance", chance_of);
  bind_generators(module);
}

}  // namespace closura::python
