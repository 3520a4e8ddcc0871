// The panels around the trees: the query, variables, a node's details, groups and alternatives.

/** In the order in which they decide between two plans. A cost has [number, text] for each. */
const costParts = ['cpu', 'memory', 'network', 'io', 'rows'];

const hint = (text) => text && element('p.hint', text);

function showSql(query, step) {
  const pieces = query.sql.map((text) => element('span', text));
  for (const { begin, end, isStrong } of step?.sqlMarks ?? []) {
    pieces.slice(begin, end).forEach((piece) => piece.classList.add(isStrong ? 'strong' : 'weak'));
  }
  const sql = fill(byId('sql'), pieces);
  const marked = sql.querySelector('.strong') ?? sql.querySelector('.weak');
  if (marked) {
    reveal(sql, marked);
  }
}

function valueBlock({ name, brief, provenance, lines = [], header, rows }, look = '') {
  const note = content([brief, provenance]).join(', ') || (lines.length === 0 && !rows && 'none');
  const tableRow = (cells, tag) => element('tr', cells.map((cell) => element(tag, cell)));
  return element(`div.value.${look}`,
    element('header', element('span', name), note && element('span.note', note)),
    lines.map((line) => element('p', glued(line))),
    rows && element('table', tableRow(header ?? [], 'th'), rows.map((cells) => tableRow(cells, 'td'))));
}

/** What the step has computed by the end of a stage, under the names of the stages. */
function showVariables(step, stage) {
  const blocks = [];
  let begun = 0;
  for (const event of step?.events ?? []) {
    begun += event.isStage ? 1 : 0;
    if (stage > 0 && begun > stage) {
      break;
    }
    const look = stage > 0 && begun === stage ? 'fresh' : '';
    blocks.push(event.isStage ? element(`h3.${look}`, `${begun}. ${event.name}`) : valueBlock(event, look));
  }
  const placeholder = step ? 'This step has no variables.' : 'Step to a rule to see the values that it computed.';
  fill(byId('valuesHeading'), 'Variables');
  const list = fill(byId('values'), blocks.length > 0 ? blocks : hint(placeholder));
  list.scrollTop = stage > 0 ? list.scrollHeight : 0;
}

function showDetail({ query, step: number, stage }) {
  const step = query.steps[number - 1];
  const groups = step?.groupsByStage?.filter((change) => stage === 0 || change.stage < stage).at(-1)?.groups;
  const summary = ruleOf(query, step)?.summary;
  const notices = step ? undefined : query.notices;
  byId('detail').hidden = !groups && !summary && !notices;
  fill(byId('detailHeading'), groups ? 'Equivalence groups' : (step ? 'About this rule' : 'Notes'));
  fill(byId('details'), groups ? groupFigures(groups) : (notices ?? [summary]).map(hint));
  drawGroupLinks();
}

/** In place of the variables and the groups. */
function showNode(query, id) {
  const { title, notation, estimate, ownCost, totalCost, conjuncts, details } = query.nodes[id];
  const section = (heading, blocks) => blocks && [element('h3', heading), blocks];
  const lines = (texts) => texts && element('div.value', texts.map((text) => element('p', glued(text))));
  byId('detail').hidden = true;
  fill(byId('valuesHeading'), `Node #${id}: ${title}`);
  fill(byId('values'),
    section('Estimate', estimate && valueBlock(estimate)),
    section('Own cost', ownCost?.map((part) => valueBlock(part))),
    section('Cost with its inputs', totalCost?.map(([, brief], part) => valueBlock({ name: costParts[part], brief }))),
    section('Conditions', lines(conjuncts)),
    section('Details', lines(details)),
    section("In Flink's notation", lines([notation]))).scrollTop = 0;
}

function outcomeText(step) {
  const { chosen, decidedBy } = step.search;
  if (chosen || !decidedBy) {
    return `${chosen ? '✓ ' : ''}${verdictOf(step)}`;
  }
  return decidedBy === 'order' ? 'tied, but offered later' : `lost on ${decidedBy}`;
}

/** Where costs lie orders of magnitude apart, the bars of all but the worst would vanish on a linear scale. */
function barScale(steps, part) {
  const costs = steps.flatMap(({ search }) => [search.ownCost?.[part][0], search.totalCost?.[part][0]])
    .filter((cost) => Number.isFinite(cost) && cost > 0);
  const [origin, largest] = [Math.min(...costs) / 10, Math.max(...costs)];
  const isLogarithmic = largest > origin * 10000;
  const share = (cost) => isLogarithmic ? Math.log(cost / origin) / Math.log(largest / origin) : cost / largest;
  return { isLogarithmic, share: (cost) => clamp(share(Number(cost)), 0, 1) };
}

function costCell(cost, scale) {
  if (!cost) {
    return element('td.cost');
  }
  const [number, text] = cost;
  const bar = number > 0 && element('span.bar');
  if (bar) {
    bar.style.width = `${scale.share(number) * 100}%`;
  }
  return element('td.cost', element('div', element('span', text), bar));
}

/** The candidates for the node that this step is about. `part` of their costs is shown, or the one that decided. */
function showAlternatives(position, part) {
  const { query, step: current } = position;
  const contest = query.contests.find(({ choice, entries = [] }) => choice === current || entries.includes(current));
  const panel = byId('alternatives');
  panel.hidden = current === 0 || !contest?.entries;
  if (panel.hidden) {
    panel.replaceChildren();
    return;
  }
  const decidedBy = query.steps[contest.choice - 1]?.search.decidedBy ?? '';
  part ??= Math.max(0, costParts.findIndex((name) => decidedBy.startsWith(name)));
  const scale = barScale(contest.entries.map((number) => query.steps[number - 1]), part);

  const partButtons = costParts.map((name, index) => {
    const button = element('button.flat', name);
    button.setAttribute('aria-pressed', index === part);
    button.addEventListener('click', () => showAlternatives(position, index));
    return button;
  });
  const rows = contest.entries.map((number) => {
    const step = query.steps[number - 1];
    const { candidate, chosen, ownCost, totalCost } = step.search;
    const row = step.kind === 'declined'
      ? element('tr.declined', element('td', breakable(candidate ?? '')),
        Object.assign(element('td', 'declined: ', step.sentence), { colSpan: 3 }))
      : element(chosen ? 'tr.chosen' : 'tr', element('td', candidate), costCell(ownCost?.[part], scale),
        costCell(totalCost?.[part], scale), element('td.outcome', outcomeText(step)));
    row.toggleAttribute('aria-current', number === current);
    row.addEventListener('click', () => { location.hash = fragmentOf({ query, step: number }); });
    return row;
  });
  const subject = content([
    `${query.nodes[contest.subject].title} #${contest.subject}`,
    contest.demand && contest.demand !== 'any' && `as ${contest.demand}`,
    decidedBy === 'order' ? 'a tie, so the first won' : decidedBy && `decided by ${decidedBy}`,
  ]).join(', ');
  const columns = ['Candidate', `Own ${costParts[part]}`, `With inputs${scale.isLogarithmic ? ', log scale' : ''}`, 'Outcome'];
  const list = element('div.scrolls', element('table',
    element('thead', element('tr', columns.map((name) => element('th', name)))), element('tbody', rows)));
  fill(panel, element('header', element('h2', 'Alternatives'), element('span.muted', subject), partButtons), list);
  reveal(list, rows[contest.entries.indexOf(current)] ?? rows[0]);
}
