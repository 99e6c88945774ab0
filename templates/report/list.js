// The schema as a tree or as a queue. Only the rows in sight exist in the document, so its size does not matter.

const ROW_HEIGHT = 28;
const SPARE_ROWS = 10;
const FULL_LEVELS = 8; // of indentation; a deeper part of the tree slides to the left, and then closes up
const UNLIKELY = 0.05; // a best candidate below this confidence would only be noise in the list

const list = byId("list");
const filter = { queued: false, statuses: new Set(), words: [], finding: null };
let listed = [];
let selected, queueStatuses;

const isTree = () => !filter.queued && !filter.statuses.size && !filter.words.length && !filter.finding;

function passes(row) {
  return (!filter.statuses.size || filter.statuses.has(row.status))
    && (!filter.finding || filter.finding.keys.has(row.key))
    && filter.words.every(word => row.searchText.includes(word));
}

function unfolded() {
  return rows.filter(row => row.inSight = !row.parent || (row.parent.inSight && !row.parent.folded));
}

/** What has the very name comes first, then its members, then names with the words, then what only mentions them. */
function bestFirst(found) {
  const rank = row => {
    const name = row.fullName.toLowerCase(), own = row.name.toLowerCase();
    if (!filter.words.every(word => name.includes(word))) return 5;
    if (filter.words.join("/") === name) return 0;
    if (filter.words.at(-1) === own) return 1;
    return name.startsWith(`${filter.words.join("/")}/`) ? 2 : own.includes(filter.words.at(-1)) ? 3 : 4;
  };
  return found.map(row => [rank(row), row]).sort(([one], [other]) => one - other).map(([, row]) => row);
}

/** Work out the list again. After a decision the selected row stays, even if it no longer passes the filter. */
function relist({ keepSelected = false } = {}) {
  const order = filter.queued ? queueOrder : rows;
  listed = isTree() ? unfolded() : order.filter(row => passes(row) || (keepSelected && row === selected));
  if (filter.words.length) listed = bestFirst(listed);
  byId("rows").style.height = `${listed.length * ROW_HEIGHT}px`;
  drawFilters();
  if (listed.includes(selected)) drawRows();
  else select(listed[0]);
}

function refilter(change) {
  Object.assign(filter, change);
  for (let row = selected?.parent; row; row = row.parent) row.folded = false;
  relist({ keepSelected: !change });
  scrollToSelected();
}

function clearFilters(change) {
  byId("search").value = "";
  refilter({ queued: false, statuses: new Set(), words: [], finding: null, ...change });
}

function showQueue(row) {
  const waiting = ["unresolved", "accepted"].find(status => overview.coverage.counts[status]);
  clearFilters({ queued: true, statuses: new Set(waiting ? [waiting] : []) });
  select(row ?? listed[0]);
}

const showOnly = (text, keys) => clearFilters({ finding: { text, keys: new Set(keys) } });

function searchFor(text) {
  const words = text.toLowerCase().split(/[\s/]+/).filter(Boolean);
  // The queue hides what is decided, but a search from there should find it.
  if (filter.queued && words.length && !filter.words.length) [queueStatuses, filter.statuses] = [filter.statuses, new Set()];
  if (filter.queued && !words.length && filter.words.length) filter.statuses = queueStatuses;
  refilter({ words });
  if (words.length) select(listed[0]);
}

function select(row) {
  selected = row;
  scrollToSelected();
  showDetail();
}

/** Go to a row from outside the list, whether or not it is listed now. */
function reveal(row) {
  selected = row;
  refilter();
  select(row);
}

function move(steps) {
  if (listed.length) select(listed[clamp(listed.indexOf(selected) + steps, listed.length)]);
}

/** The next listed row that fits, from the top again if need be. */
function nextRow(fits) {
  const after = listed.indexOf(selected) + 1;
  return listed.slice(after).find(fits) ?? listed.slice(0, after).find(fits);
}

function fold(row, folded) {
  if (!row || !isTree()) return;
  if (folded && (row.folded || !row.children.length)) return select(row.parent ?? row);
  if (!folded && !row.folded) return select(row.children[0] ?? row);
  row.folded = folded;
  if (row !== selected) select(row);
  relist();
}

function scrollToSelected() {
  const top = listed.indexOf(selected) * ROW_HEIGHT;
  const margin = Math.min(3 * ROW_HEIGHT, list.clientHeight / 4);
  const isFar = Math.abs(top - list.scrollTop - list.clientHeight / 2) > list.clientHeight;
  if (isFar) list.scrollTop = top - list.clientHeight / 3;
  list.scrollTop = Math.max(Math.min(list.scrollTop, top - margin), top + ROW_HEIGHT + margin - list.clientHeight);
  drawRows();
}

function drawRows() {
  const top = Math.floor(list.scrollTop / ROW_HEIGHT), count = Math.ceil(list.clientHeight / ROW_HEIGHT);
  const first = Math.max(0, top - SPARE_ROWS);
  const indentOf = indentation(listed.slice(top, top + count).map(row => row.level));
  const elements = listed.slice(first, top + count + SPARE_ROWS).map((row, index) => rowElement(row, first + index, indentOf(row)));
  const empty = h("p.empty", "Nothing matches. ", h("button.link", { onclick: () => clearFilters() }, "Show all"));
  fill(byId("rows"), listed.length ? elements : empty);
  list.setAttribute("aria-activedescendant", selected ? `row-${selected.number}` : "");
}

/** Fits the levels in sight into the width of the list, without ever giving two of them the same place. */
function indentation(levels) {
  const deepest = Math.max(...levels);
  const leftmost = Math.min(...levels, Math.max(1, deepest - FULL_LEVELS));
  const step = Math.min(1, FULL_LEVELS / (deepest - leftmost));
  return row => Math.max(0, row.level - leftmost) * step;
}

const isUnlikely = row => !row.chosen && row.leading?.confidence < UNLIKELY;

function rowElement(row, place, indent) {
  const nested = isTree(), option = row.leading;
  const foldable = nested && row.children.length > 0;
  const attributes = {
    id: `row-${row.number}`,
    role: "treeitem",
    "aria-level": nested ? row.level : 1,
    "aria-selected": row === selected,
    "aria-expanded": foldable ? !row.folded : undefined,
    "--top": `${place * ROW_HEIGHT}px`,
    "--indent": nested ? indent : 0,
    onclick: event => foldable && event.target.matches(".twist") ? fold(row, !row.folded) : select(row),
  };
  return h(`div.row.${row.is_type ? "is-type" : "is-member"}`, attributes,
    h("span.source", { title: row.fullName },
      nested ? h("span.twist") : !row.is_type && [h("span.owner", row.parent.name), h("span.slash", "/")],
      h("span.name", row.name),
      nested && row.kinship && h("span.kinship", row.kinship)),
    statusMark(row.status),
    targetElement(row, option),
    h("span.score", option?.confidence != null && row.isOpen && !isUnlikely(row) && percent(option.confidence)));
}

function targetElement(row, option) {
  if (!option || isUnlikely(row)) {
    return h("i.target.muted", row.status === "unresolved" ? option && "nothing likely" : STATUSES[row.status].toLowerCase());
  }
  const links = option.route.slice(0, -1);
  return h(`span.target.${row.chosen ? "" : "muted"}`, { title: optionText(option) },
    links.length > 0 && [h("span.owner", routeText(links)), h("span.slash", "/")],
    h("span.name", option.route.at(-1)?.name ?? optionText(option)));
}

function drawFilters() {
  byId("as-tree").setAttribute("aria-pressed", !filter.queued);
  byId("as-queue").setAttribute("aria-pressed", filter.queued);
  const toggle = status => {
    if (!filter.statuses.delete(status)) filter.statuses.add(status);
    refilter({});
  };
  const chips = Object.entries(overview.coverage.counts)
    .filter(([status, count]) => count || filter.statuses.has(status))
    .map(([status, count]) =>
      h("button.chip", { id: `only-${status}`, "aria-pressed": filter.statuses.has(status), onclick: () => toggle(status) },
        h(`span.mark.${status}`), STATUSES[status], h("span.muted", figure(count))));
  const finding = filter.finding
    && h("button.chip", { "aria-pressed": true, onclick: () => refilter({ finding: null }) }, h("span.clipped", filter.finding.text), "×");
  const focused = document.activeElement.closest("#filters .chip")?.id;
  fill(byId("filters"), chips, finding);
  if (focused) byId(focused)?.focus();
}
