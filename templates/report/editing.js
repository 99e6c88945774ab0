// What a reviewer can do to the selected row.

const DOUBTFUL = 0.5; // below this confidence, accepting a whole type leaves a candidate out unless it is ticked

const accepting = (row, { route, classes }) => ({ verb: "accept", key: row.key, route: iris(route), classes: iris(classes) });

/** Each change is a row, its action, and what the row shows until the server answers. */
function decide(changes, { stay = false } = {}) {
  if (changes.some(([row]) => row === failedRow)) dismissError();
  send("act", {
    actions: changes.map(([row, action]) => ({ key: row.key, ...action })),
    expected: new Map(changes.map(([row, , change]) => [row, change])),
  });
  const next = stay ? selected : nextRow(row => row.isOpen) ?? selected;
  if (next === selected) showDetail();
  else select(next);
  relist({ keepSelected: true });
}

const acceptance = (row, option) => [row, accepting(row, option), { status: "confirmed", chosen: option }];
const settle = (verb, status) => decide([[selected, { verb }, { status, chosen: undefined }]]);

function accept() {
  if (cursor) decide([acceptance(selected, cursor)]);
  else findTerm();
}

function reject() {
  if (!cursor?.route.length) return toast("Only a term can be rejected");
  const change = { options: selected.options.filter(option => option !== cursor), rejected: [...selected.rejected, cursor.route] };
  if (sameRoute(cursor, selected.chosen)) Object.assign(change, { status: "unresolved", chosen: undefined });
  decide([[selected, { verb: "reject", route: iris(cursor.route) }, change]], { stay: true });
}

function flatten() {
  if (!selected.is_type && !selected.type) return toast("Only an element with members can be flattened");
  decide([[selected, { verb: "flatten" }, { status: "confirmed", chosen: { route: [], classes: [], shape: "flatten" } }]]);
}

function reopen() {
  decide([[selected, { verb: "reopen" }, { status: "unresolved", chosen: undefined, rejected: [] }]], { stay: true });
}

function undo() {
  send("undo", {
    done: ({ keys }) => {
      if (!keys.length) return toast("There is nothing to undo");
      reveal(rowByKey.get(keys[0]));
      toast(`Undone: ${selected.fullName}`, keys.length > 1 && ` and ${keys.length - 1} more`);
    },
  });
}

/** A dialog that Enter completes. */
function askFor(title, body, verb, complete) {
  const finish = () => {
    dialog.close();
    complete();
  };
  const onkeydown = event => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.matches("button")) return;
    event.preventDefault();
    finish();
  };
  openDialog(title, h("div.dialog-body", { onkeydown }, body),
    h("div.dialog-foot", h("button.primary", { onclick: finish }, verb, h("kbd", "↵"))));
}

function writeNote() {
  const row = selected;
  const text = h("textarea", { rows: 4, maxlength: 10000, autofocus: "", "aria-label": "Note" }, row.note);
  askFor(`Note on ${row.fullName}`, text, "Save", () =>
    decide([[row, { verb: "note", text: text.value }, { note: text.value.trim() }]], { stay: true }));
  text.selectionStart = text.value.length;
}

function acceptType() {
  const owner = selected.is_type ? selected : selected.parent;
  const lines = [owner, ...owner.children].filter(row => row.isOpen && row.leading).map((row, index) => {
    const option = row === selected ? cursor : row.leading;
    const box = h("input", { type: "checkbox", autofocus: index ? undefined : "" });
    box.checked = row.status === "accepted" || option !== row.leading || option.confidence >= DOUBTFUL;
    return { row, option, box };
  });
  if (!lines.length) return toast(`Nothing is left to accept in ${owner.name}`);
  const onkeydown = event => {
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    lines[lines.findIndex(({ box }) => box === event.target) + step]?.box.focus();
  };
  const table = h("div.ticks", { onkeydown }, lines.map(({ row, option, box }) =>
    h(`label.${row.is_type ? "is-type" : ""}`, box, h("span.name", row.name), h("span.choice", optionText(option)), meter(option.confidence))));
  const hint = h("p.muted", h("kbd", "Space"), ` ticks a line or leaves it open. Those under ${percent(DOUBTFUL)} start unticked.`);
  askFor(`Accept ${owner.name} and its members`, [table, hint], "Accept the ticked", () => {
    const ticked = lines.filter(({ box }) => box.checked);
    if (ticked.length) decide(ticked.map(({ row, option }) => acceptance(row, option)));
  });
}

async function showSample(number = 0) {
  const { samples, triples, is_cut } = await ask("sample", { number }).catch(error => showError(error) ?? {});
  if (!samples) return;
  const choice = h("select", { "aria-label": "Sample", autofocus: "", onchange: () => showSample(choice.selectedIndex) },
    samples.map(name => h("option", name)));
  choice.selectedIndex = number;
  openDialog("Triples of a sample", h("div.dialog-body",
    samples.length ? [choice, turtle(triples), is_cut && h("p.muted", "This is a part. st4rt-annot lift prints them all.")]
      : h("p.muted", "The mapping names no samples. Give annotate one with --sample.")));
}
