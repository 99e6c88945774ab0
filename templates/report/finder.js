// Search the ontology for a class, or build a member's chain of properties hop by hop.

const MOST_LINKS = 7; // actions.MAX_CHAIN, less the last property

function findTerm() {
  const row = selected;
  const hops = []; // each a property, with the class of the node that it leads to
  let via; // a property whose class is being chosen
  let found = [], place = 0, searched = "";
  let work = Promise.resolve(); // keys act in the order in which they were typed, each on the results before it

  const inOrder = task => work = work.then(() => input.isConnected && dialog.open && task()).catch(error => {
    dialog.close();
    showError(error);
  });
  const wantsClass = () => Boolean(row.is_type || via);

  async function search(text) {
    const on = row.is_type ? undefined : hops.length ? hops.at(-1).rdfClass : row.parent.rdfClass;
    found = await ask("search", { kind: wantsClass() ? "class" : "property", text, on: on?.iri, via: via?.iri });
    [place, searched] = [0, text];
    draw();
  }

  function enter(rdfClass) {
    hops.push({ property: via, rdfClass });
    via = undefined;
    return search("");
  }

  async function goThrough() {
    if (via) return enter(found[place]?.term);
    if (!found[place] || found[place].is_literal) {
      input.value ||= searched;
      return found[place] && toast(`${found[place].term.name} leads to a value, so a chain ends with it`);
    }
    if (hops.length === MOST_LINKS) return toast("A longer chain can only be written in the mapping file");
    via = found[place].term;
    await search("");
    const fitting = found.filter(({ fits }) => fits);
    if (fitting.length === 1) await enter(fitting[0].term);
  }

  function choose() {
    if (via) return goThrough();
    if (!found[place]) return input.value ||= searched;
    dialog.close();
    const route = [...hops.map(({ property }) => property), found[place].term];
    decide([acceptance(row, { route, classes: hops.map(({ rdfClass }) => rdfClass) })]);
  }

  function goBack() {
    if (via) via = undefined;
    else hops.pop();
    return search("");
  }

  function pointTo(number) {
    place = clamp(number, found.length);
    draw();
  }

  function clearAnd(task) {
    input.value = "";
    input.focus();
    inOrder(task);
  }

  function onkeydown(event) {
    const key = event.isComposing ? "" : event.key;
    if (key === "Enter") clearAnd(choose);
    else if (key === "Tab" && !event.shiftKey && !row.is_type) clearAnd(goThrough);
    else if (key === "Backspace" && !input.value && !event.repeat) inOrder(goBack);
    else if (key === "ArrowDown" || key === "ArrowUp") inOrder(() => pointTo(place + (key === "ArrowDown" ? 1 : -1)));
    else return;
    event.preventDefault();
  }

  function resultElement({ term, fits }, index) {
    const onclick = () => {
      pointTo(index);
      input.focus();
    };
    return h("li.found", { id: `found-${index}`, role: "option", "aria-selected": index === place, onclick },
      h("span.route", termName(term), fits && h("span.badge.fits", "fits")),
      h("span.signature", term.signature),
      definitionOf(term) && h("p.definition", definitionOf(term)));
  }

  function draw() {
    const open = node("?", "open");
    fill(trail, !row.is_type && h("div.chain", classNode(row.parent.rdfClass, row.parent.name),
      hops.map(({ property, rdfClass }) => hop(property, classNode(rdfClass))), hop(via ?? found[place]?.term ?? { name: "?" }, open)));
    input.placeholder = via ? `Which class does ${via.name} lead to?` : `Search ${row.is_type ? "classes" : "properties"} by name or definition`;
    input.setAttribute("aria-activedescendant", `found-${place}`);
    fill(results, found.length ? found.map(resultElement) : h("li.empty", "No term has all these words."));
    results.children[place].scrollIntoView({ block: "nearest" });
    const button = (name, label, key, task) => h(name, { tabindex: -1, onclick: () => clearAnd(task) }, label, h("kbd", key));
    fill(foot,
      (via || hops.length > 0) && button("button", "Back", "⌫", goBack),
      !wantsClass() && button("button", "Go through it", "Tab", goThrough),
      button("button.primary", via ? "Go on" : "Accept", "↵", choose));
  }

  const oninput = () => {
    const text = input.value;
    inOrder(() => search(text));
  };
  const input = h("input", { role: "combobox", "aria-label": "Search the ontology", "aria-controls": "found", "aria-expanded": true,
    autofocus: "", autocomplete: "off", spellcheck: false, oninput, onkeydown });
  const trail = h("div"), results = h("ul", { id: "found", role: "listbox", tabindex: -1 }), foot = h("div.dialog-foot");
  openDialog(`${row.is_type ? "A class" : "A property"} for ${row.fullName}`, h("div.finder", trail, input), results, foot);
  inOrder(() => search(""));
}
