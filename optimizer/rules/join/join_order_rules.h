#pragma once

#include "optimizer/rule.h"

/// The rules of the phase join_reorder.
namespace planstep {

const Rule& joinToMultiJoinRule();
const Rule& projectMultiJoinMergeRule();
const Rule& filterMultiJoinMergeRule();
const Rule& rewriteMultiJoinConditionRule();
const Rule& joinReorderRule();

}  // namespace planstep
