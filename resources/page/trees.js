// Plans as trees. The browser measures each card, and `placeCards` arranges them.

const siblingGap = 18;
const levelGap = 26;
const treeMargin = 9;
const maxConjuncts = 10;
const maxDetails = 6;
const roleWords = { matched: 'matched', replaced: 'replaced', new: 'new', lifted: 'moved up' };

/** A plan's places, level by level. A mark's `at` is a position in this order: see ui/render/plain/step_changes.h. */
function unfold(query, root, marks) {
  const placeOf = (id, parent, startsSubquery) =>
    ({ id, parent, startsSubquery, children: [], hiddenInputs: 0, role: 'untouched', changed: [] });
  const places = [placeOf(root, null, false)];
  for (const place of places) {
    const { inputs = [], subqueries = [] } = query.nodes[place.id];
    [...inputs, ...subqueries].forEach((id, index) => {
      if (places.length < query.maxPlacedNodes) {
        places.push(placeOf(id, place, index >= inputs.length));
        place.children.push(places.at(-1));
      } else {
        place.hiddenInputs += 1;
      }
    });
  }
  for (const mark of marks) {
    Object.assign(places[mark.at], mark);
  }
  return places;
}

function estimateNote(node) {
  if (!node.rows) {
    return '';
  }
  if (!node.inputs) {
    return `${node.rows} ${node.estimate.provenance}`;
  }
  return node.rows === '1' ? '≈ 1 row' : `≈ ${node.rows} rows`;
}

/** `changedAs` is `added` or `removed`. Where not all conjuncts fit, those that changed are kept. */
function card(node, place, changedAs) {
  const { title, conjuncts = [], details = [] } = node;
  const changed = new Set(place.changed);
  const others = [...conjuncts.keys()].filter((index) => !changed.has(index));
  const shown = [...changed, ...others].slice(0, maxConjuncts).sort((a, b) => a - b);
  const sign = changedAs === 'added' ? '+ ' : '− ';
  const remainder = (count) => count > 0 && element('p.detail', `… and ${count} more`);
  return element(`div.card.${place.role}`,
    element('header', element('span', title), element('span.note', estimateNote(node))),
    place.role !== 'untouched' && element('span.badge', `${roleWords[place.role]}, #${place.id}`),
    shown.map((index) => changed.has(index)
      ? element(`p.${changedAs}`, sign, glued(conjuncts[index]))
      : element('p', changed.size > 0 && '  ', glued(conjuncts[index]))),
    remainder(conjuncts.length - shown.length),
    details.slice(0, maxDetails).map((detail) => element('p.detail', glued(detail))),
    remainder(details.length - maxDetails),
    node.changelog && element('p.detail', `sends ${node.changelog}`),
    place.hiddenInputs > 0 && element('p.removed', `inputs not drawn: ${place.hiddenInputs}`));
}

/**
 * Gives each place its `x`, the centre, and `top`. From the leaves up, each subtree moves as near to those on its left
 * as their outlines allow, and a parent stands over the middle of its inputs.
 */
function placeCards(places) {
  for (const place of [...places].reverse()) {
    const outline = [];
    for (const child of place.children) {
      const overlaps = child.outline.slice(0, outline.length).map(({ left }, level) => outline[level].right - left);
      child.offset = outline.length === 0 ? 0 : Math.max(...overlaps) + siblingGap;
      child.outline.forEach(({ left, right }, level) => {
        outline[level] = { left: outline[level]?.left ?? left + child.offset, right: right + child.offset };
      });
      child.outline = null;
    }
    const middle = (place.children.at(-1)?.offset ?? 0) / 2;
    for (const child of place.children) {
      child.offset -= middle;
    }
    place.outline = [{ left: -place.width / 2, right: place.width / 2 },
      ...outline.map(({ left, right }) => ({ left: left - middle, right: right - middle }))];
  }

  const levelHeights = [];
  for (const place of places) {
    place.level = place.parent ? place.parent.level + 1 : 0;
    levelHeights[place.level] = Math.max(levelHeights[place.level] ?? 0, place.height);
  }
  const leftmost = Math.min(...places[0].outline.map(({ left }) => left));
  for (const place of places) {
    const { parent } = place;
    place.x = parent ? parent.x + place.offset : treeMargin - leftmost;
    place.top = parent ? parent.top + levelHeights[parent.level] + levelGap : treeMargin;
  }
}

/** It bends only in the gap between two levels, where no card stands. */
function edgeTo({ parent, x, top, startsSubquery }) {
  const start = parent.x + clamp((x - parent.x) / 2, -parent.width / 4, parent.width / 4);
  const middle = top - levelGap / 2;
  const d = `M${start} ${parent.top + parent.height}V${top - levelGap}C${start} ${middle + 4} ${x} ${middle - 4} ${x} ${top}`;
  return [shape('path', { d, class: startsSubquery ? 'subquery' : 'input' }),
    startsSubquery && shape('text', { x: x + 8, y: top - 4 }, 'subquery')];
}

/** The box around some places, with a margin. */
function boundsOf(places) {
  const left = Math.min(...places.map((place) => place.x - place.width / 2)) - treeMargin;
  const top = Math.min(...places.map((place) => place.top)) - treeMargin;
  const width = Math.max(...places.map((place) => place.x + place.width / 2)) + treeMargin - left;
  const height = Math.max(...places.map((place) => place.top + place.height)) + treeMargin - top;
  return { left, top, width, height };
}

/** One side of the plans panel, to scroll, drag and pick a node from. */
class TreeView {
  constructor(side, onPick) {
    this.side = side;
    this.viewport = side.querySelector('.scrolls');
    let dragged = 0;
    this.viewport.addEventListener('pointerdown', () => { dragged = 0; });
    this.viewport.addEventListener('pointermove', (event) => {
      if (event.buttons === 1 && event.pointerType === 'mouse' && event.target !== this.viewport) {
        dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
        this.viewport.scrollBy(-event.movementX, -event.movementY);
        getSelection().removeAllRanges();
      }
    });
    this.viewport.addEventListener('click', (event) => {
      if (dragged < 5) {
        onPick(this.places.find((place) => place.card.contains(event.target)));
      }
    });
  }

  hide() {
    this.side.hidden = true;
    this.viewport.replaceChildren();
  }

  /** `folding`, if any, has the `top` of the change and what was `opened`. */
  show(query, heading, root, marks, changedAs, folding) {
    this.side.hidden = false;
    this.side.querySelector('h2').textContent = heading;
    this.places = unfold(query, root, marks);
    if (folding) {
      this.places = foldAround(query, this.places, folding.top, folding.opened);
    }
    for (const place of this.places) {
      place.card = (place.stub ? stubCard : card)(query.nodes[place.id], place, changedAs);
    }
    this.tree = element('div.tree', this.places.map((place) => place.card));
    fill(this.viewport, element('div.extent', this.tree));
    // All are measured before any is moved, so that the browser lays the page out once.
    for (const place of this.places) {
      ({ width: place.width, height: place.height } = place.card.getBoundingClientRect());
    }
    placeCards(this.places);
    for (const place of this.places) {
      Object.assign(place.card.style, { left: `${place.x - place.width / 2}px`, top: `${place.top}px` });
    }
    this.tree.prepend(shape('svg', { 'aria-hidden': true }, this.places.slice(1).map(edgeTo)));

    const marked = this.places.filter((place) => place.role !== 'untouched');
    this.bounds = boundsOf(this.places);
    this.firstChange = boundsOf([marked[0] ?? this.places[0]]);
    this.change = marked.length > 0 ? boundsOf(marked) : this.firstChange;
    Object.assign(this.tree.style, { width: `${this.bounds.width}px`, height: `${this.bounds.height}px` });
  }

  zoomToFit({ width, height }) {
    return Math.min((this.viewport.offsetWidth - 2) / width, (this.viewport.offsetHeight - 2) / height);
  }

  /** Also scrolls to what the step touched, or else to the root. */
  setZoom(zoom) {
    const { viewport, change, firstChange } = this;
    this.tree.style.transform = `scale(${zoom})`;
    Object.assign(this.tree.parentNode.style,
      { width: `${this.bounds.width * zoom}px`, height: `${this.bounds.height * zoom}px` });
    const across = change.width * zoom > viewport.clientWidth ? firstChange : change;
    const spare = viewport.clientHeight - change.height * zoom;
    viewport.scrollTo((across.left + across.width / 2) * zoom - viewport.clientWidth / 2,
      change.top * zoom - Math.max(0, spare / 2));
  }
}

/** The least at which a tree can be read, and the most that a small one gets. */
const readableZooms = () => (document.body.classList.contains('presenting') ? [1, 2.4] : [0.7, 1.15]);

/** The plans before and after a step, at one zoom. */
class Trees {
  constructor(onPick) {
    const pick = (place) => {
      if (place?.stub) {
        this.open(place);
        return;
      }
      this.deselect();
      place?.card.classList.add('selected');
      onPick(place?.id);
    };
    this.views = [new TreeView(byId('before'), pick), new TreeView(byId('after'), pick)];
    /** `readable`, `whole`, or `manual`, which lasts from step to step. */
    this.framing = 'readable';
    this.zoom = 1;
    new ResizeObserver(() => this.frame()).observe(byId('trees'));
  }

  deselect() {
    document.querySelector('.card.selected')?.classList.remove('selected');
  }

  showPlan(query, root) {
    this.drawStep = null;
    this.views[0].hide();
    this.views[1].show(query, '', root, [], 'removed');
    this.frame(this.framing === 'manual' ? 'manual' : 'readable');
  }

  showStep(query, step) {
    this.opened = { ids: new Set(), levelsAbove: 0 };
    this.drawStep = (isFolded) => {
      const folding = (top) => isFolded && { top, opened: this.opened };
      this.isFolded = isFolded;
      if (step.kind === 'declined') {
        this.views[0].hide();
        this.views[1].show(query, 'Unchanged', step.before, step.marksBefore, 'removed', folding(step.topBefore));
        return;
      }
      this.views[0].show(query, 'Before', step.before, step.marksBefore, 'removed', folding(step.topBefore));
      this.views[1].show(query, step.kind === 'alternative' ? 'With this candidate' : 'After', step.after,
        step.marksAfter, 'added', folding(step.topAfter));
    };
    const isSmall = [step.before, step.after].every((root) => unfold(query, root, []).length <= mostPlacesThatFit);
    this.drawStep(!isSmall);
    if (isSmall && this.zoomToFit('bounds') < readableZooms()[0]) {
      this.drawStep(true);
    }
    this.frame(this.framing === 'manual' ? 'manual' : 'readable');
  }

  open({ id, stub }) {
    if (stub.isAbove) {
      this.opened.levelsAbove += 1;
    } else {
      this.opened.ids.add(id);
    }
    this.drawStep(true);
    this.frame();
  }

  fit() {
    if (this.drawStep && this.isFolded) {
      this.drawStep(false);
    }
    this.frame('whole');
  }

  zoomToFit(part) {
    return Math.min(...this.views.filter((view) => !view.side.hidden).map((view) => view.zoomToFit(view[part])));
  }

  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, 0.005, 4);
    this.frame('manual');
  }

  frame(framing = this.framing) {
    this.framing = framing;
    const views = this.views.filter((view) => !view.side.hidden);
    const [readable, roomy] = readableZooms();
    if (framing !== 'manual') {
      this.zoom = clamp(this.zoomToFit('bounds'), 0.005, roomy);
    }
    if (framing === 'readable' && this.zoom < readable) {
      // The whole would be too small to read, so show the change as large as it fits.
      this.zoom = clamp(this.zoomToFit('change'), readable, readable * 1.25);
    }
    views.forEach((view) => view.setZoom(this.zoom));
  }
}
