// Equivalence groups: the left input's columns face the right's, with a line for each equality.

/** Neighbours on one side are joined directly; others by a bow around the outside. */
function linkBetween(first, second) {
  const middle = (pill) => pill.offsetTop + pill.offsetHeight / 2;
  const right = (pill) => pill.offsetLeft + pill.offsetWidth;
  const [a, b] = [first, second].sort((p, q) => p.offsetLeft - q.offsetLeft || p.offsetTop - q.offsetTop);
  if (a.parentNode !== b.parentNode) {
    return `M${right(a)} ${middle(a)}L${b.offsetLeft} ${middle(b)}`;
  }
  if (a.nextSibling === b) {
    return `M${a.offsetLeft + a.offsetWidth / 2} ${a.offsetTop + a.offsetHeight}V${b.offsetTop}`;
  }
  const [x, bow] = a.offsetLeft === 0 ? [0, -12] : [right(a), right(a) + 12];
  return `M${x} ${middle(a)}C${bow} ${middle(a)} ${bow} ${middle(b)} ${x} ${middle(b)}`;
}

function groupFigure({ columns = [], equalities = [], outcome }, index) {
  const pills = columns.map((column) => element('div.pill', column.text));
  const side = (isRight) => {
    const [first, ...others] = pills.filter((_, at) => columns[at].fromRight === isRight);
    first?.classList.add('first');
    // The others are equated with the first, so it stands among them.
    others.splice(Math.floor(others.length / 2), 0, first);
    return element('div', others);
  };
  const label = equalities.map(({ first, second, fate }) => `${fate}: ${columns[first].text} = ${columns[second].text}`);
  const links = shape('svg', { role: 'img', 'aria-label': label.join('; ') });
  const figure = element('div.group',
    `Group ${index + 1}: ${columns.length} equal columns`, outcome && `, ${outcome}`,
    element('header', element('span', 'left input'), element('span', 'right input')),
    element('div.sides', links, side(false), side(true)));
  figure.drawLinks = () => fill(links, equalities.map(({ first, second, fate }) =>
    shape('path', { class: fate, d: linkBetween(pills[first], pills[second]) })));
  return figure;
}

/** The lines follow the pills, so they are drawn once those are laid out, and again when they move. */
function drawGroupLinks() {
  document.querySelectorAll('.group').forEach((figure) => figure.drawLinks());
}

function groupFigures(groups) {
  const key = (fate) => element('span', shape('svg', {}, shape('path', { class: fate, d: 'M0 4H22' })), fate);
  return [groups.map(groupFigure), element('div.legend', ['kept', 'added', 'dropped'].map(key),
    element('span', "A bold outline marks each side's first column."))];
}
