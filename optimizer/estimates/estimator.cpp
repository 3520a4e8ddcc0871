#include "optimizer/estimates/estimator.h"

#include "optimizer/estimates/metadata.h"

namespace planstep {
namespace {

std::optional<double> valueOf(const MaybeQuantity& quantity) {
    return quantity ? std::optional(quantity->value()) : std::nullopt;
}

}  // namespace

Estimator::Estimator(StatisticsProvider statistics, const Options& options)
    : metadata_(std::make_unique<Metadata>(std::move(statistics), options)) {}

Estimator::~Estimator() = default;

double Estimator::rows(const Plan& plan) { return metadata_->rows(plan).value(); }

Formula Estimator::explainRows(const Plan& plan) { return metadata_->explainRows(plan); }

double Estimator::selectivity(const Plan& plan, const Expr& predicate) {
    return metadata_->selectivity(plan, predicate).value();
}

std::optional<double> Estimator::distinctCount(const Plan& plan, const std::vector<int>& columns) {
    return valueOf(metadata_->distinctCount(plan, {columns}));
}

std::optional<double> Estimator::nullCount(const Plan& plan, int column) {
    return valueOf(estimateNullCount(*metadata_, plan, column));
}

double Estimator::rowWidth(const Plan& plan) { return metadata_->rowWidth(plan).value(); }

}  // namespace planstep
