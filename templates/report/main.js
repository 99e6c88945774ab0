// The keys, which also make the help and the row of buttons, and the start.

const PAGE_ROWS = 15;
const DIGITS = [..."123456789"];

const MOVING = [
  { keys: ["ArrowDown", "j"], does: "Next row", run: () => move(1) },
  { keys: ["ArrowUp", "k"], does: "Previous row", run: () => move(-1) },
  { keys: [" "], does: "Next unresolved row", run: () => select(nextRow(row => row.status === "unresolved") ?? selected) },
  { keys: ["ArrowLeft", "h"], does: "Fold, or go up", run: () => fold(selected, true) },
  { keys: ["ArrowRight", "l"], does: "Unfold, or go in", run: () => fold(selected, false) },
  { keys: DIGITS, shown: ["1–9"], does: "Look at a candidate", run: key => pointAt(selected?.options[key - 1]) },
  { keys: ["Shift+ArrowDown", "J"], does: "Next candidate", run: () => pointBy(1) },
  { keys: ["Shift+ArrowUp", "K"], does: "Previous candidate", run: () => pointBy(-1) },
  { keys: ["/"], does: "Search the schema", run: () => byId("search").select() },
  { keys: ["Escape"], does: "Clear the search", run: () => byId("alert").hidden ? searchFor(byId("search").value = "") : dismissError() },
  { keys: ["q"], does: "Queue or schema", run: () => filter.queued ? clearFilters() : showQueue() },
  { keys: ["o"], does: "Show or hide the overview", run: () => toggleOverview() },
  { keys: ["PageDown"], run: () => move(PAGE_ROWS) },
  { keys: ["PageUp"], run: () => move(-PAGE_ROWS) },
  { keys: ["Home"], run: () => move(-rows.length) },
  { keys: ["End"], run: () => move(rows.length) },
  { keys: ["?"], run: showHelp },
];

const DECIDING = [
  { keys: ["Enter", "a"], does: "Accept the candidate and go on", button: "Accept", run: accept },
  { keys: ["A", "Shift+Enter"], does: "Accept the whole type", button: "Whole type", run: acceptType },
  { keys: ["r"], does: "Reject the candidate for good", button: "Reject", run: reject },
  { keys: ["s"], does: "Search the ontology, build a chain", button: "Search", run: findTerm },
  { keys: ["n"], does: "No counterpart: keep it as a local term", button: "None", run: () => settle("none", "none") },
  { keys: ["i"], does: "Ignore: drop it from every output", button: "Ignore", run: () => settle("ignore", "ignored") },
  { keys: ["f"], does: "Flatten: put its members on the parent", button: "Flatten", run: flatten },
  { keys: ["c"], does: "Write a note", button: "Note", run: writeNote },
  { keys: ["x"], does: "Clear the decision and its rejections", run: reopen },
  { keys: ["u"], does: "Undo", needsNoRow: true, run: undo },
  { keys: ["t"], does: "Show the triples of a whole sample", needsNoRow: true, run: () => showSample() },
];

const KEY_SIGNS = { ArrowDown: "↓", ArrowUp: "↑", ArrowLeft: "←", ArrowRight: "→", Enter: "↵", Escape: "Esc", " ": "Space" };
const keySign = key => h("kbd", key.replace(/^[A-Z]$/, "Shift+$&").split("+").map(part => KEY_SIGNS[part] ?? part).join("").replace("Shift", "⇧"));

function showHelp() {
  const section = (title, commands) => h("section", h("h3", title), h("dl", commands.filter(({ does }) => does)
    .map(({ keys, shown = keys, does }) => [h("dt", shown.map(keySign)), h("dd", does)])));
  const readOnly = h("section", h("h3", "Decide"), h("p", "This report cannot be edited. To decide, run ", h("code", "st4rt-annot review"), " on the mapping file."));
  openDialog("Keys", h("div.dialog-body.keys", section("Move", MOVING), live ? section("Decide", DECIDING) : readOnly));
}

function perform(command, key) {
  list.focus({ preventScroll: true });
  if (selected || command.needsNoRow || MOVING.includes(command)) command.run(key);
}

function onKey(event) {
  if (dialog.open || event.defaultPrevented || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.altKey || (event.target.matches("button") && ["Enter", " "].includes(event.key))) return;
  const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
  if (event.target === byId("search")) {
    if (key === "Enter") return list.focus();
    if (!["ArrowDown", "ArrowUp", "Escape"].includes(key)) return;
  }
  // A key that is held down moves on, and never decides.
  const command = [...MOVING, ...live && !event.repeat ? DECIDING : []].find(({ keys }) => keys.includes(key));
  if (!command) return;
  event.preventDefault();
  perform(command, key);
}

function rowInAddress() {
  return rowByKey.get(new URLSearchParams(location.hash.slice(1)).get("key"));
}

function start() {
  takeView(page.view);
  drawOverview();
  const linked = rowInAddress();
  if (live && overview.coverage.counts.unresolved) showQueue();
  else relist();
  if (linked) reveal(linked);

  addEventListener("keydown", onKey);
  // Written once the reviewer rests, since browsers limit how often a page may change its address.
  setInterval(() => selected && selected !== rowInAddress() && history.replaceState(null, "", `#${new URLSearchParams({ key: selected.key })}`), 500);
  addEventListener("hashchange", () => rowInAddress() && reveal(rowInAddress()));
  // After a click Enter must accept, and not press that button again.
  addEventListener("click", event => event.detail && event.target.closest("button") && !dialog.open && list.focus({ preventScroll: true }));
  addEventListener("resize", fitChain);
  list.onscroll = drawRows;
  new ResizeObserver(drawRows).observe(list);
  byId("search").oninput = event => searchFor(event.target.value);
  byId("as-tree").onclick = () => clearFilters();
  byId("as-queue").onclick = () => showQueue();
  byId("show-overview").onclick = () => toggleOverview();
  byId("show-help").onclick = showHelp;
  list.focus({ preventScroll: true });
  if (!live) return;

  fill(byId("actions"), DECIDING.filter(({ button }) => button).map((command, index) =>
    h(index ? "button.quiet" : "button.primary", { title: command.does, onclick: () => perform(command) }, command.button, keySign(command.keys[0]))));
  byId("undo").onclick = undo;
  addEventListener("beforeunload", event => hasUnsaved() && event.preventDefault());
  drawProgress();
  // In a narrow window the overview would push the candidates out of sight.
  toggleOverview(!matchMedia("(max-width: 860px)").matches);
}

start();
