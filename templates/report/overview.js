// The four cards that the page opens with.

const MOST_FINDINGS = 50;

function drawOverview() {
  fill(byId("overview"), coverageCard(), waitingCard(), lossCard(), changeCard());
}

const card = (title, headline, remark, ...content) =>
  h("div.card", h("h2", title), h("p.headline", h("strong", headline), " ", remark), content);

function coverageCard() {
  const { coverage, sampled } = overview;
  return card("Coverage", `${coverage.percent}%`, "uses the ontology",
    coverageBar("All types and members", coverage),
    sampled.total > 0 && coverageBar("Those in the samples", sampled));
}

function coverageBar(label, { counts, mapped, total }) {
  const parts = Object.entries(counts).filter(([, count]) => count).map(([status, count]) =>
    h(`span.${status}`, { "--share": count, title: `${STATUSES[status]}: ${figure(count)}` }));
  return [h("p.spread", h("span", label), h("span", `${figure(mapped)} of ${figure(total)}`)), h("div.bar", parts)];
}

function waitingCard() {
  const waiting = queueOrder.filter(row => row.status === "unresolved");
  const inSamples = overview.sampled.counts.unresolved;
  const remark = inSamples ? `open, ${figure(inSamples)} in the samples` : "open";
  const first = waiting.slice(0, 3).map(row => h("li", h("button.link", { onclick: () => showQueue(row) }, row.fullName)));
  return card("Needs a decision", figure(waiting.length), remark,
    waiting.length ? h("ul", first) : h("p.muted", "Every type and member has a decision."));
}

function lossCard() {
  const calm = "What is not mapped is still lifted, under the mapping’s own namespace.";
  return findingsCard("Would be lost", overview.losses, "dropped or limited", calm);
}

function changeCard() {
  return findingsCard("Since the last run", overview.changes, "changed", "No type or member is new, gone or decided anew.");
}

function findingsCard(title, findings, remark, calm) {
  const keys = new Set(findings.flatMap(finding => finding.keys));
  const lines = findings.slice(0, MOST_FINDINGS).map(finding =>
    h("li", h("button.link.spread", { onclick: () => showFinding(finding), title: finding.text },
      h("span", finding.text), finding.keys.length > 0 && h("span.muted", figure(finding.keys.length)))));
  const all = { text: title, keys: [...keys] };
  const more = findings.length > MOST_FINDINGS && h("li", h("button.link", { onclick: () => showFinding(all) }, "Show all"));
  return card(title, figure(keys.size), remark, lines.length ? h("ul", lines, more) : h("p.muted", calm));
}

function showFinding({ text, keys }) {
  if (keys.some(key => rowByKey.has(key))) return showOnly(text, keys);
  // What has left the schema has no row to go to.
  const names = keys.map(key => h("li", key.replace(/\{[^}]*\}/g, "")));
  openDialog("From the overview", h("div.dialog-body", h("p", text), h("ul", names)));
}

const findingsOf = (findings, row) => findings.filter(({ keys }) => keys.includes(row.key)).map(({ text }) => text);

function toggleOverview(shown = byId("overview").hidden) {
  byId("overview").hidden = !shown;
  byId("show-overview").setAttribute("aria-expanded", shown);
  if (shown && live) refreshOverview();
}
