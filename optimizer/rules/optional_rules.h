#pragma once

#include "optimizer/rule.h"

/// Rules that Flink does not have. Each is off unless `planstep.rules.enabled` names it.
namespace planstep {

// extensions/
const Rule& outerJoinConditionEqualityTransferRule();
const Rule& projectBetweenJoinsRule();

// faulty/: mistakes that real optimizers have made, for exercises and for testing the verifier.
const Rule& faultyOuterJoinFilterPushRule();
const Rule& faultyNotInAntiJoinRule();
const Rule& faultyLeftJoinEqualityTransferRule();
const Rule& faultyCountDecorrelationRule();

}  // namespace planstep
