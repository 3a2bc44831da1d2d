// One of the options page's two lists, with its form to add and its rows to edit.

import { make } from '../../page/ui.js';
import { changeSettings } from '../settings.js';
import { byId } from './common.js';

/**
 * @param {string} id
 * @param {string} tone
 * @param {string} text
 */
export function showNote(id, tone, text) {
  byId(id).dataset.tone = tone;
  byId(id).textContent = text;
}

export class RuleList {
  /**
   * @param {'domains' | 'patterns'} kind
   * @param {(text: string) => string} parse
   * @param {(value: string) => [tone: string, text: string]} remark
   */
  constructor(kind, parse, remark) {
    this.kind = kind;
    this.parse = parse;
    this.remark = remark;
    /** @type {string[]} */
    this.values = [];
    const form = byId(`${kind}-form`);
    const field = /** @type {HTMLInputElement} */ (form.firstElementChild);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (this.save(field.value)) field.value = '';
    });
    byId('search').addEventListener('input', () => this.render());
  }

  /**
   * @param {string} text
   * @param {string} [replaced]
   * @returns {boolean} Whether it was taken.
   */
  save(text, replaced) {
    try {
      const value = this.parse(text);
      showNote(`${this.kind}-note`, '', value !== replaced && this.values.includes(value) ? `${value} is already on the list.` : '');
      this.change((values) => (replaced === undefined ? [...values, value] : values.map((each) => (each === replaced ? value : each))));
      return true;
    } catch (error) {
      showNote(`${this.kind}-note`, 'bad', /** @type {Error} */ (error).message);
      return false;
    }
  }

  /** @param {(values: string[]) => string[]} change */
  change(change) {
    changeSettings((settings) => ({ [this.kind]: [...new Set(change(settings[this.kind]))] }))
      .catch((error) => showNote(`${this.kind}-note`, 'bad', `It was not saved: ${error.message}`));
  }

  /** @param {string[]} values */
  show(values) {
    const unchanged = byId(this.kind).hasChildNodes() && JSON.stringify(values) === JSON.stringify(this.values);
    this.values = values;
    if (!unchanged) this.render();
  }

  render() {
    const sought = byId('search').value.trim().toLowerCase();
    const shown = this.values.filter((value) => [value, value.replaceAll('\\', '')].some((form) => form.toLowerCase().includes(sought)));
    byId(`${this.kind}-count`).textContent = sought ? `${shown.length} of ${this.values.length}` : String(shown.length);
    const none = make('li', { className: 'soft' }, this.values.length ? 'None matches the search.' : 'None yet.');
    byId(this.kind).replaceChildren(...(shown.length ? shown.map((value) => this.row(value)) : [none]));
  }

  /** @param {string} value */
  row(value) {
    const remark = make('small', {});
    try {
      [remark.dataset.tone, remark.textContent] = this.remark(this.parse(value));
    } catch (error) {
      [remark.dataset.tone, remark.textContent] = ['bad', `Ignored: ${/** @type {Error} */ (error).message}`];
    }
    const edit = make('button', { className: 'quiet', ariaLabel: `Edit ${value}` }, 'Edit');
    const remove = make('button', { className: 'quiet', ariaLabel: `Delete ${value}` }, 'Delete');
    const row = make('li', {}, make('div', {}, make('code', {}, value), remark), edit, remove);
    edit.onclick = () => this.edit(row, value);
    remove.onclick = () => this.change((values) => values.filter((each) => each !== value));
    return row;
  }

  /**
   * @param {HTMLElement} row
   * @param {string} value
   */
  edit(row, value) {
    const close = () => {
      const plain = this.row(value);
      row.replaceWith(plain);
      plain.querySelector('button')?.focus();
    };
    const field = make('input', { value, className: 'mono', ariaLabel: `Change ${value}`, spellcheck: false });
    field.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
    const form = make('form', { className: 'row' }, field,
      make('button', { className: 'quiet' }, 'Save'), make('button', { className: 'quiet', type: 'button', onclick: close }, 'Cancel'));
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.save(field.value, value)) close();
    };
    row.replaceChildren(form);
    field.select();
    field.focus();
  }
}
