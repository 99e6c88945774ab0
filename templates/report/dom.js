// Building the page. Strings only ever become text nodes, so no markup in the data can take effect.

const byId = id => document.getElementById(id);

/** An element from "tag.class.class", optional attributes, and children, of which the empty ones are left out. */
function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [attribute, value] of Object.entries(attributes)) {
    if (attribute.startsWith("on")) element[attribute] = value;
    else if (attribute.startsWith("--")) element.style.setProperty(attribute, value);
    else if (value !== undefined) element.setAttribute(attribute, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const figure = number => number.toLocaleString("en");
const percent = share => share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
const sentence = text => text[0].toUpperCase() + text.slice(1);
const between = (items, separator) => items.flatMap((item, index) => index ? [separator(), item] : [item]);
const clamp = (number, length) => Math.max(0, Math.min(number, length - 1));

const dialog = byId("dialog");

function openDialog(title, ...content) {
  const close = h("button.quiet", { onclick: () => dialog.close(), tabindex: -1 }, "Close ", h("kbd", "Esc"));
  dialog.close();
  fill(dialog, h("div.dialog-head", h("h2", { id: "dialog-title" }, title), close), content).showModal();
  // Keys go to the content, and not to the button that closes it.
  (dialog.querySelector("[autofocus]") ?? Object.assign(dialog.querySelector(".dialog-body"), { tabIndex: -1 })).focus();
}

let toastTimer;

/** A popover, so that it also shows above a dialog. */
function toast(...content) {
  const element = fill(byId("toast"), content);
  element.togglePopover(false);
  element.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), 2500);
}
