// A rule that can be picked by its name or typed. Each of the two follows the other.

import { element, input, setText } from "./dom.js";
import { store } from "./store.js";

const ABOUT_NOTATION = "B lists the neighbors for a birth, and S for survival.";

export class RuleField {
  #names;
  #text;
  #about;

  /** @param {{names: string, text: string, about: string}} ids Of its list, field and remark. */
  constructor(ids) {
    this.#names = input(ids.names);
    this.#text = input(ids.text);
    this.#about = element(ids.about);
    this.#names.addEventListener("change", () => this.#pick());
    this.#text.addEventListener("input", () => this.#showName());
  }

  get rule() {
    return this.#text.value.trim();
  }

  /** @param {string} rule */
  reset(rule) {
    const options = store.welcome.rules.map((known) => new Option(known.name, known.rule));
    this.#names.replaceChildren(...options, new Option("Another rule", ""));
    this.#text.value = rule;
    this.#showName();
  }

  #showName() {
    const text = this.rule.toLowerCase();
    const known = store.welcome.rules.find(({ rule }) => rule.toLowerCase() === text);
    this.#names.value = known?.rule ?? "";
    setText(this.#about, known?.about ?? ABOUT_NOTATION);
  }

  #pick() {
    if (this.#names.value) {
      this.#text.value = this.#names.value;
      this.#showName();
    } else {
      this.#text.select();
    }
  }
}
