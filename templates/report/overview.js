// The four cards that the page opens with.

const CARD_LINES = 3;

function drawOverview() {
  fill(byId("overview"), coverageCard(), waitingCard(), lossCard(), changeCard());
}

const card = (title, headline, remark, ...content) =>
  h("div.card", h("h2", title), h("p.headline", h("strong", headline), " ", remark), content);

function coverageCard() {
  const { coverage, sampled } = overview;
  return card("Coverage", `${coverage.percent}%`, "mapped",
    coverageBar("Schema", coverage),
    sampled.total > 0 && coverageBar("Samples", sampled));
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
  const first = waiting.slice(0, CARD_LINES).map(row => h("li", h("button.link", { onclick: () => showQueue(row) }, row.fullName)));
  return card("Needs a decision", figure(waiting.length), remark,
    waiting.length ? h("ul", first) : h("p.muted", "Every type and member has a decision."));
}

function lossCard() {
  const calm = "What is not mapped is still lifted, under the mapping’s own namespace.";
  return findingsCard("Would be lost", overview.losses, "dropped, or limited in an output", calm, overview.caveats);
}

function changeCard() {
  return findingsCard("Since the last run", overview.changes, "changed", "No type or member is new, gone or decided anew.");
}

function findingsCard(title, findings, remark, calm, caveats = []) {
  const count = new Set(findings.flatMap(finding => finding.keys)).size;
  const hasMore = findings.length > CARD_LINES || caveats.length > 0;
  const showAll = () => openDialog(title, h("div.dialog-body.findings",
    findings.length > 0 && h("ul", findings.map(findingLine)),
    caveats.length > 0 && h("section", h("h3", "Whatever is decided"), h("ul", caveats.map(text => h("li", text))))));
  const more = findings.length >= CARD_LINES ? `All ${figure(findings.length)} findings` : "General limits of the outputs";
  return card(title, figure(count), remark,
    !findings.length && h("p.muted", calm),
    h("ul", findings.slice(0, CARD_LINES - hasMore).map(findingLine), hasMore && h("li", h("button.link", { onclick: showAll }, `${more}…`))));
}

function findingLine({ text, keys }) {
  const onclick = () => {
    dialog.close();
    if (keys.some(key => rowByKey.has(key))) return showOnly(text, keys);
    // What has left the schema has no row to go to.
    openDialog(text, h("div.dialog-body", h("ul", keys.map(key => h("li", key.replace(/\{[^}]*\}/g, ""))))));
  };
  return h("li", h("button.link.spread", { onclick, title: text }, h("span", text), h("span.muted", figure(keys.length))));
}

const findingsOf = (findings, row) => findings.filter(({ keys }) => keys.includes(row.key)).map(({ text }) => text);

function toggleOverview(shown = byId("overview").hidden) {
  byId("overview").hidden = !shown;
  byId("show-overview").setAttribute("aria-expanded", shown);
  if (shown && live) refreshOverview();
}
