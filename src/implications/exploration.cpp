// Questions may come in any order that puts a premise after its subsets. The canonical basis of the
// examples comes in such an order, so the open question is the first of it that is not settled.
#include "closura/implications/exploration.hpp"

#include <fmt/format.h>

#include "closura/error.hpp"
#include "closura/implications/basis.hpp"

namespace closura {
namespace {

std::optional<std::string> contradiction(const Implications& accepted, const Counterexample& object,
                                         const Names& names) {
  const std::vector<std::size_t> broken = accepted.broken_by(object.attributes);
  if (broken.empty()) return std::nullopt;
  const auto list = [&](const Indices& attributes) {
    return attributes.empty() ? "∅" : fmt::to_string(fmt::join(names.at(attributes), ", "));
  };
  const Implication implication = accepted[broken[0]];
  Indices lacking = implication.conclusion;
  std::erase_if(lacking, [&](Index a) { return std::ranges::count(object.attributes, a) != 0; });
  return fmt::format("'{}' contradicts the accepted implication {} → {}: it lacks {}", object.name,
                     list(implication.premise), list(implication.conclusion), list(lacking));
}

}  // namespace

Exploration::Exploration(const Context& examples)
    : Exploration(examples, Implications(examples.attribute_count())) {}

Exploration::Exploration(Context examples, Implications accepted)
    : examples_(std::move(examples)), accepted_(std::move(accepted)) {
  if (accepted_.attribute_count() != examples_.attribute_count()) {
    throw InputError(fmt::format("the examples have {} attributes, but the implications have {}",
                                 examples_.attribute_count(), accepted_.attribute_count()));
  }
  for (Index g = 0; g < examples_.object_count(); ++g) {
    const Counterexample example{examples_.objects()[g], examples_.rows().row(g).indices()};
    if (const auto cause = contradiction(accepted_, example, examples_.attributes()))
      throw InputError(*cause);
  }
}

std::optional<Implication> Exploration::question(const RunControl& control) {
  if (!basis_) {
    basis_ = canonical_basis(examples_, {}, control);
    settled_ = 0;
  }
  for (; settled_ < basis_->size(); ++settled_) {
    control.check();
    Implication open{
        accepted_.closure_of(basis_->premise(settled_)), {}, basis_->support(settled_)};
    std::ranges::set_difference(basis_->conclusion(settled_), open.premise,
                                std::back_inserter(open.conclusion));
    if (!open.conclusion.empty()) return open;
  }
  return std::nullopt;
}

Implication Exploration::open_question(const RunControl& control) {
  if (auto open = question(control)) return std::move(*open);
  throw InputError("the exploration is complete, so there is no question to answer");
}

void Exploration::accept(const RunControl& control) { accepted_.push_back(open_question(control)); }

std::optional<std::string> Exploration::objection_to(const Counterexample& object,
                                                     const RunControl& control) {
  const Names& names = examples_.attributes();
  if (auto cause = contradiction(accepted_, object, names)) return cause;
  Implication open = open_question(control);
  const auto has = [&](Index a) { return std::ranges::count(object.attributes, a) != 0; };
  std::erase_if(open.premise, has);
  if (!open.premise.empty()) {
    return fmt::format("'{}' is no counterexample: it lacks {} of the premise", object.name,
                       fmt::join(names.at(open.premise), ", "));
  }
  if (std::ranges::all_of(open.conclusion, has)) {
    return fmt::format("'{}' is no counterexample: it has all of the conclusion", object.name);
  }
  return std::nullopt;
}

void Exploration::reject(const Counterexample& object, const RunControl& control) {
  if (const auto objection = objection_to(object, control)) throw InputError(*objection);
  examples_ = examples_.with_object(object.name, object.attributes);
  basis_.reset();
}

void explore(Exploration& exploration, const Expert& expert, const RunControl& control) {
  while (const auto question = exploration.question(control)) {
    const std::optional<Counterexample> object = expert(*question);
    object ? exploration.reject(*object, control) : exploration.accept(control);
  }
}

}  // namespace closura
