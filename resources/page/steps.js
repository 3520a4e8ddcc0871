// Positions in a trace, their words, and the list of steps.
// A position is {query, step, stage}. Step 0 is the plan as written, and one past the last is the outcome.
// Stages count from 1, and stage 0 is the whole step.

const outcomeOf = (query) => query.steps.length + 1;
const stagesOf = (step) => step?.events?.filter((event) => event.isStage) ?? [];
const ruleOf = (query, step) => query.rules.find((rule) => rule.name === step?.rule);

function fragmentOf({ query, step, stage }) {
  return `#${query.number > 1 ? `query=${query.number}&` : ''}step=${step}${stage ? `&stage=${stage}` : ''}`;
}

/** What is missing or out of range is taken as the nearest. */
function positionIn(queries, fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  const part = (name, lowest, highest) => clamp(parseInt(parts.get(name), 10) || 0, lowest, highest);
  const query = queries[part('query', 1, queries.length) - 1];
  const step = part('step', 0, outcomeOf(query));
  return { query, step, stage: part('stage', 0, stagesOf(query.steps[step - 1]).length) };
}

function stepTitle(query, step) {
  return step.kind === 'choice' && step.search?.decidedBy
    ? `Choose the cheapest: ${query.nodes[step.search.subject].title}`
    : step.rule ?? '';
}

function verdictOf({ kind, search }) {
  if (kind !== 'alternative' || !search) {
    return kind === 'declined' ? 'declined' : '';
  }
  if (search.chosen || !search.totalCost) {
    return search.chosen ? 'chosen' : 'no plan';
  }
  return search.decidedBy === 'order' ? 'tied' : 'costlier';
}

function headlineAt({ query, step: number }) {
  const step = query.steps[number - 1];
  if (step) {
    const title = stepTitle(query, step);
    const { isFlinks = true, formerNames } = (title === step.rule && ruleOf(query, step)) || {};
    return {
      title,
      remark: isFlinks ? formerNames && `formerly ${formerNames.join(', ')}` : "not one of Flink's rules",
      sentence: [step.kind === 'declined' && 'Declined: ', step.sentence],
    };
  }
  if (number === 0) {
    return {
      title: 'The plan as written',
      sentence: 'The query as a tree of operators, before any rule. Rows flow from the bottom up.',
    };
  }
  return query.failure === undefined
    ? { title: 'The final plan', sentence: 'Select a node to see where its estimate and its cost come from.' }
    : { title: 'Planning failed', sentence: query.failure };
}

/** The steps by phase. Only the current one shows its stages. */
class StepList {
  constructor(list) {
    this.list = list;
    this.stages = element('div');
  }

  static link(position, look, text, note) {
    const row = element(`a.row.${look}`, element('span', breakable(text)), note && element('span.note', note));
    row.href = fragmentOf(position);
    row.tabIndex = -1;
    return row;
  }

  static idlePhases(phases) {
    const row = phases.length === 1
      ? element('div.row.idle', phases[0], element('span.note', 'no change'))
      : element('div.row.idle', `${phases.length} phases with no change`);
    row.title = phases.join(', ');
    return phases.length > 0 && row;
  }

  setQuery(query) {
    const link = (step, ...rest) => StepList.link({ query, step }, ...rest);
    this.rows = [link(0, 'start', 'Start: the plan as written')];
    const lines = [...this.rows];
    let nextPhase = 0;
    query.steps.forEach((step, index) => {
      if (step.phase !== query.steps[index - 1]?.phase) {
        const phase = query.phases.indexOf(step.phase, nextPhase);
        if (phase >= 0) {
          lines.push(StepList.idlePhases(query.phases.slice(nextPhase, phase)));
          nextPhase = phase + 1;
        }
        lines.push(element('div.row.phase', step.phase));
      }
      const verdict = verdictOf(step);
      const note = content([ruleOf(query, step)?.isFlinks === false && "not Flink's", verdict]).join(', ');
      this.rows.push(link(index + 1, `step.${verdict.replace(' ', '-')}`, stepTitle(query, step), note));
      lines.push(this.rows.at(-1));
    });
    const end = { query, step: outcomeOf(query) };
    this.rows.push(link(end.step, query.failure === undefined ? 'end' : 'failed', headlineAt(end).title));
    fill(this.list, lines, StepList.idlePhases(query.phases.slice(nextPhase)), this.rows.at(-1));
  }

  setPosition({ query, step, stage }) {
    this.current?.removeAttribute('aria-current');
    const stages = stagesOf(query.steps[step - 1])
      .map(({ name = '' }, index) => StepList.link({ query, step, stage: index + 1 }, 'stage', name));
    this.rows[step].after(fill(this.stages, stages));
    this.current = stages[stage - 1] ?? this.rows[step];
    this.current.setAttribute('aria-current', 'step');
    reveal(this.list, this.stages);
    reveal(this.list, this.current);
  }
}
