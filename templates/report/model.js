// The data that review/page.py embeds, joined into one object for each row.

const page = JSON.parse(byId("data").textContent);
const live = page.revision !== null;
let overview;

const STATUSES = {
  confirmed: "Confirmed",
  accepted: "Accepted",
  unresolved: "Unresolved",
  none: "No counterpart",
  ignored: "Ignored",
};

/** A type or a member: the fields of outline.Row, and its state, which is unpacked when it is first looked at. */
class Row {
  #item;
  #view;
  #saved;
  expected = []; // what each step that the server has not answered yet will change

  take(item, view) {
    this.#item = item;
    this.#view = view;
    this.#saved = undefined;
  }

  get #state() {
    this.#saved ??= unpack(this.#item, this.#view);
    return this.expected.length ? Object.assign({}, this.#saved, ...this.expected) : this.#saved;
  }

  get status() { return this.expected.length ? this.#state.status : this.#item.status; }
  get options() { return this.#state.options; }
  get chosen() { return this.#state.chosen; }
  get rejected() { return this.#state.rejected; }
  get note() { return this.#state.note; }
  get java() { return this.#item.java; }
  get isOpen() { return this.status === "unresolved" || this.status === "accepted"; }
  get fullName() { return this.is_type ? this.name : `${this.parent.name}/${this.name}`; }
  get rdfClass() { return this.chosen?.route[0]; }

  /** The option that stands for the row in a list: the one in force, or the best while there is none. */
  get leading() { return this.chosen ?? (this.status === "unresolved" ? this.options[0] : undefined); }

  get searchText() {
    const terms = () => this.leading?.route.map(term => `${term.prefix}:${term.name}`) ?? [];
    return this.#state.text ??= [this.fullName, ...terms(), this.documentation, this.note].join(" ").toLowerCase();
  }
}

function unpack({ status, options = [], chosen, rejected = [], note = "" }, { terms, phrases }) {
  const routeOf = numbers => numbers.map(number => terms[number]);
  const unpacked = options.map(([route, confidence, reasons, classes = [], form, shape]) => ({
    route: routeOf(route),
    confidence,
    reasons: reasons.map(reason => phrases[reason]),
    classes: routeOf(classes),
    form: phrases[form],
    shape,
  }));
  return { status, note, options: unpacked, chosen: unpacked[chosen], rejected: rejected.map(routeOf) };
}

const rows = page.rows.map(fields => Object.assign(new Row(), fields));
const rowByKey = new Map(rows.map(row => [row.key, row]));
const queueOrder = page.queue.map(number => rows[number]);

rows.forEach((row, number) => {
  Object.assign(row, { number, parent: rows[row.parent], type: rows[row.type], children: [] });
  row.parent?.children.push(row);
  row.level = (row.parent?.level ?? 0) + 1;
});

// Relatives stand side by side in the tree, after the type that brought them there.
rows.filter(row => row.is_type && row.type && row.type.parent === row.parent).forEach(row => {
  if (row.type.number > row.number) row.type.kinship = "base";
  else row.kinship ??= "subtype";
});

function takeView(view) {
  overview = view.overview;
  for (const number in view.items) rows[number].take(view.items[number], view);
}

const iris = terms => terms.map(term => term?.iri ?? null);
const sameRoute = (one, other) => Boolean(one && other) && iris(one.route).join(" ") === iris(other.route).join(" ");
const routeText = route => route.map(term => term.name).join(" / ");
const optionText = option => routeText(option.route) || (option.shape === "flatten" ? "flattened" : option.form || "no term");
const statusMark = status => h(`span.mark.${status}`, { role: "img", "aria-label": STATUSES[status], title: STATUSES[status] });
