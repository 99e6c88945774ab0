// The selected type or member: what the schema says, its candidates, and what results.

const MOST_CODES = 12;
const READING_TIME = 400; // ms, after which a person may have read the candidate under the cursor

let cursor; // the option that Enter accepts
let isPointing = false; // the reviewer put the cursor there
let shownAt = 0;

const firstOption = row => row?.options.find(option => sameRoute(option, row.chosen)) ?? row?.options[0];

function showDetail() {
  cursor = firstOption(selected);
  isPointing = false;
  shownAt = performance.now();
  fill(byId("result"));
  drawDetail();
  byId("detail").scrollTop = 0;
}

/** After re-ranking, a candidate that was being read stays under the cursor, wherever it has moved. */
function refreshDetail() {
  const wasRead = isPointing || performance.now() - shownAt > READING_TIME;
  cursor = (wasRead && selected?.options.find(option => sameRoute(option, cursor))) || firstOption(selected);
  drawDetail();
}

function pointAt(option) {
  if (!option || (isPointing && option === cursor)) return;
  cursor = option;
  isPointing = true;
  drawDetail();
  byId("candidates").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
}

const pointBy = steps => pointAt(selected?.options[selected.options.indexOf(cursor) + steps]);

function drawDetail() {
  const row = selected;
  fill(byId("heading"), row && heading(row));
  fill(byId("candidates"), row && candidates(row));
  fitChain();
  if (row && live) requestPreview(row, cursor);
  else if (row) drawResult({ java: row.java });
}

const rowLink = row => h("button.link", { onclick: () => reveal(row) }, row.name);

function heading(row) {
  const path = [];
  for (let above = row.parent; above; above = above.parent) {
    if (!above.is_type || !above.parent) path.unshift(rowLink(above));
  }
  const facts = [
    row.is_type ? "complex type" : row.type ? rowLink(row.type) : row.datatype && `xs:${row.datatype}`,
    row.is_type && row.type && h("span", "based on ", rowLink(row.type)),
    ...row.facts ?? [],
    row.occurrences && `${row.occurrences === 1 ? "once" : `${figure(row.occurrences)} times`} in the samples`,
  ];
  const values = (label, texts = []) => texts.length > 0 && h("p.values", h("span.muted", label),
    texts.slice(0, MOST_CODES).map(text => h("code", text)),
    texts.length > MOST_CODES && h("span.muted", `and ${texts.length - MOST_CODES} more`));
  return [
    h("p.path", path.length > (row.is_type ? 0 : 1) && between(path, () => h("span.slash", "›"))),
    h("div.title",
      h("h2", !row.is_type && [rowLink(row.parent), h("span.slash", "/"), h("wbr")], row.name),
      h("span.status", h(`span.mark.${row.status}`), STATUSES[row.status])),
    h("p.facts", between(facts.filter(Boolean), () => h("span.slash", "·"))),
    row.documentation && h("p.documentation", row.documentation),
    values("Codes", row.codes),
    values("Values", row.values),
    row.note && h("p.callout.note", h("strong", "Note "), row.note),
    findingsOf(overview.changes, row).map(text => h("p.callout", text)),
    findingsOf(overview.losses, row).map(text => h("p.callout.warning", text)),
  ];
}

function candidates(row) {
  return [
    h("h3", row.is_type ? "Classes" : "Properties"),
    row.options.length ? h("ol.options", row.options.map((option, index) => optionElement(row, option, index)))
      : h("p.muted", "There are no candidates."),
    row.rejected.length > 0 && h("p.rejected", "Rejected: ", between(row.rejected.map(route => h("s", routeText(route))), () => ", ")),
  ];
}

function termName(term) {
  return [
    h("span.term", { title: term.iri }, h("span.prefix", `${term.prefix}:`), h("wbr"), term.name),
    term.warning && h("span.badge.warning", term.warning),
  ];
}

const definitionOf = term => [term?.label, term?.definition].filter(Boolean).join(": ");

function optionElement(row, option, index) {
  const term = option.route.at(-1);
  // A link goes without its prefix, unless two candidates would then look alike.
  const hasNamesake = link => row.options.some(({ route }) => route.some(({ name, iri }) => name === link.name && iri !== link.iri));
  const links = option.route.slice(0, -1).map(link =>
    [h("span", { title: link.iri }, hasNamesake(link) && h("span.prefix", `${link.prefix}:`), link.name), h("span.slash", "/"), h("wbr")]);
  return h("li.option", { "aria-current": option === cursor, onclick: () => pointAt(option) },
    h("kbd", `${index + 1}`),
    h("span.route", links, term ? termName(term) : h("span.term", sentence(optionText(option))),
      sameRoute(option, row.chosen) && h("span.badge", "in force")),
    meter(option.confidence),
    definitionOf(term) && h("p.definition", definitionOf(term)),
    option === cursor && h("div.evidence",
      !row.is_type && term && chain(row, option),
      h("ul",
        option.form && h("li", sentence(option.form)),
        option.reasons.map(reason => h("li", sentence(reason))),
        term?.signature && h("li", `In the ontology: ${term.signature}`))));
}

function meter(confidence) {
  return confidence != null && h("span.confidence", h("span.meter", { "--share": confidence }), percent(confidence));
}

const node = (text, kind = "") => h(`span.node.${kind}`, text);
const hop = (term, end) => h("span.hop", h("span.edge", { title: term.iri }, term.name), end);
const classNode = (term, otherwise = "node") => term ? node(term.name) : node(otherwise, "local");

/** The nodes and properties from a member's owner to its value. */
function chain(row, { route, classes, shape }) {
  const isLiteral = !row.type || shape === "unwrap";
  const end = shape === "reference" ? node("the node that it names", "local")
    : isLiteral ? node(row.datatype || "value", "literal") : classNode(row.type.rdfClass, row.type.name);
  return h("div.chain", classNode(row.parent.rdfClass, row.parent.name),
    route.map((term, index) => hop(term, index === route.length - 1 ? end : classNode(classes[index]))));
}

/** A chain that is too long for one line runs downwards. */
function fitChain() {
  const element = byId("candidates").querySelector(".chain");
  element?.classList.remove("upright");
  element?.classList.toggle("upright", element.scrollWidth > element.clientWidth);
}

/** `trial` is the option whose result this is, if it is not in force. */
function drawResult({ java, triples = [], sample, refusal }, trial) {
  const title = (text, remark) => h("h3", text, " ", remark && h("span.remark", remark));
  const condition = trial ? "if you accept it" : cursor && !sameRoute(cursor, selected.chosen) && "as it stands, without this candidate";
  fill(byId("result"),
    refusal && [title("Result", condition), h("p.callout.warning", refusal)],
    java && [title("Java", condition), h("pre", { id: "java" }, java.split("\n").map(javaLine))],
    triples.length > 0 && [title("Triples", `from ${sample}`), turtle(triples)]);
}

/** A block of its own, so that what does not fit goes on with a hanging indent. */
const codeLine = (...content) => h("span.line", content, "\n");

const breakable = name => between(name.split(/(?<=[/#:.])/), () => h("wbr"));

/** A long annotation breaks between its arguments. */
function javaLine(line) {
  if (line.startsWith("//")) return codeLine(h("span.muted", line));
  const [start, ...parts] = line.split(/(?<=\(|, )(?=\w+ = )/).map(highlighted);
  return codeLine(start, parts.map(part => h("span.whole", part)));
}

function highlighted(java) {
  return java.split(/(@\w+|"(?:[^"\\]|\\.)*")/).map((piece, index) =>
    index % 2 ? h(piece[0] === "@" ? "span.keyword" : "span.string", breakable(piece)) : piece);
}

function turtle(triples) {
  const lines = triples.map(([subject, property, object], index) => [
    subject !== triples[index - 1]?.[0] && codeLine(subject),
    codeLine("  ", h("span.keyword", breakable(property)), " ",
      object[0] === '"' ? h("span.string.whole", object) : object, subject === triples[index + 1]?.[0] ? " ;" : " ."),
  ]);
  return h("pre.turtle", lines);
}
