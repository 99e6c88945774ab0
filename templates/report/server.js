// Talking to the review server. The page shows a step at once and saves it behind the reviewer's back.

const PREVIEW_DELAY = 60; // ms that the cursor rests before a preview is worth making
const OVERVIEW_DELAY = 1500; // ms of quiet, at the least, before all outputs are checked for what they would lose

let revision = page.revision;
const steps = []; // the first is on its way
let lastPreview = Promise.resolve();
let failedRow, previewTimer, overviewTimer, overviewCost = 0;

async function ask(name, request = {}) {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Error("The review server does not answer.\nStart st4rt-annot review again: all that was saved is in the file.");
  });
  if (response.ok) return response.json();
  const [problem, cure = ""] = (await response.text()).split("\n");
  throw Object.assign(new Error(`${problem}.\n${cure}`), { isConflict: response.status === 409 });
}

/** Queue a step. `expected` maps rows to what will change in them, and `done` gets the server's answer. */
function send(name, { actions = [], expected = new Map(), done }) {
  for (const [row, change] of expected) row.expected.push(change);
  if (steps.push({ name, actions, expected, done }) === 1) work();
  drawProgress();
}

async function work() {
  clearTimeout(overviewTimer);
  while (steps.length) {
    const { name, actions, expected, done } = steps[0];
    const update = await ask(name, { revision, actions }).catch(error => showError(error, [...expected.keys()][0]));
    for (const row of expected.keys()) row.expected.shift();
    steps.shift();
    if (update) {
      revision = update.revision;
      takeView(update.view);
      // Decisions that wait are saved first, and one ranking serves them all.
      if (name !== "rerank" && !steps.length) steps.push({ name: "rerank", actions: [], expected: new Map(), done: announceSettled });
    }
    redraw();
    if (update) done?.(update);
  }
  overviewTimer = setTimeout(refreshOverview, Math.max(OVERVIEW_DELAY, 10 * overviewCost));
}

const hasUnsaved = () => steps.some(step => step.name !== "rerank");

function drawProgress() {
  const state = hasUnsaved() ? "saving" : !byId("alert").hidden ? "failed" : steps.length ? "ranking" : "saved";
  byId("progress").className = state;
  fill(byId("progress"), { saving: "Saving…", failed: "Not saved", ranking: "Saved, ranking…", saved: "Saved" }[state]);
}

function announceSettled({ settled }) {
  if (settled) toast(`That settled ${figure(settled)} more`);
}

function redraw() {
  drawOverview();
  relist({ keepSelected: true });
  scrollToSelected();
  refreshDetail();
  drawProgress();
}

function dismissError() {
  byId("alert").hidden = true;
  if (live) drawProgress();
}

/** It stays until it is dismissed or the row is decided again, since the reviewer may be rows ahead by now. */
function showError(error, row) {
  const [problem, cure] = error.message.split("\n");
  failedRow = row;
  fill(byId("alert"),
    h("p", row && ["Not saved: ", rowLink(row), ". "], h("strong", row ? sentence(problem) : problem), " ", cure),
    error.isConflict ? h("button", { onclick: () => location.reload() }, "Reload") : h("button", { onclick: dismissError }, "Dismiss", h("kbd", "Esc")),
  ).hidden = false;
}

function requestPreview(row, option) {
  clearTimeout(previewTimer);
  const trial = !sameRoute(option, row.chosen) && (row.isOpen || isPointing) && option;
  const preview = async () => {
    if (timer !== previewTimer || steps.length) return; // the last step will ask again
    const result = await ask("preview", { key: row.key, action: trial ? accepting(row, trial) : null })
      .catch(error => ({ refusal: error.message }));
    if (timer === previewTimer) drawResult(result, trial);
  };
  // One at a time, so that a quick reviewer does not pile up work on the server.
  const timer = previewTimer = setTimeout(() => lastPreview = lastPreview.then(preview), PREVIEW_DELAY);
}

async function refreshOverview() {
  if (byId("overview").hidden || steps.length) return;
  const started = performance.now(), asked = revision;
  const latest = await ask("overview").catch(() => undefined); // the next step will say what is wrong
  overviewCost = performance.now() - started;
  if (!latest || asked !== revision) return;
  overview = latest;
  drawOverview();
  fill(byId("heading"), selected && heading(selected));
}
