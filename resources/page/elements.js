// Everything on the page is built by these, from nodes and text. No string is ever parsed as HTML.

const byId = (id) => document.getElementById(id);

/** The nodes and strings among `children`, which may be nested in arrays, or false where there is nothing. */
const content = (children) => children.flat(Infinity).filter((child) => child);

/** Replaces an element's content. A loop, since a long list would not fit in a call's arguments. */
function fill(target, ...children) {
  target.replaceChildren();
  for (const child of content(children)) {
    target.append(child);
  }
  return target;
}

/** `kind` is a tag and its classes: `p.detail`. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split('.');
  const made = document.createElement(tag);
  made.classList.add(...content(classes));
  return fill(made, children);
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  return fill(made, children);
}

/** Lets a line break between the words of a name such as JoinPushRule. */
const breakable = (name) => name.split(/(?=[A-Z][a-z])/).map((word) => [word, element('wbr')]);

/** Keeps a column's `$3` on the same line as its name. */
const glued = (text) => text.replaceAll(' $', '\u00a0$');

const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);

/** Scrolls `list` no further than it takes to show `row`, and scrolls nothing else. */
function reveal(list, row) {
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  const margin = 24;
  list.scrollTop += Math.min(inner.top - outer.top - margin, Math.max(0, inner.bottom - outer.bottom + margin));
}
