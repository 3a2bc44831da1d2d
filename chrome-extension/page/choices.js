'use strict';
// Selects, checkboxes and file inputs.

const TOGGLES = 'input[type=checkbox], input[type=radio], [role=checkbox], [role=radio], [role=switch], [role=menuitemcheckbox], [role=menuitemradio], [aria-checked]';
const LISTED_OPTIONS = 12;

/** @type {WeakSet<Element>} Inputs that were seen to cancel a click and keep their state in aria-checked instead. */
const ariaDrivenToggles = new WeakSet();

/** @type {HTMLOptionElement[]} */
let heldOptions = [];

/** @type {Element | null} The ARIA combobox whose list is being chosen from. */
let heldCombobox = null;

/** @type {Set<Element>} The options that showed while it was closed, and so belong to other lists. */
let foreignOptions = new Set();

/**
 * @param {Element} element
 * @returns {Element}
 */
function toggleFor(element) {
  const toggle = flatClosest(controlFor(element, TOGGLES), (candidate) => fitsCss(candidate, TOGGLES));
  const inner = toggle ? [toggle] : element.querySelectorAll(TOGGLES);
  if (inner.length === 1) return inner[0];
  throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} is not a checkbox, radio button or switch` });
}

/** @param {Element} toggle */
function isChecked(toggle) {
  const native = toggle instanceof HTMLInputElement && isToggleInput(toggle) && !ariaDrivenToggles.has(toggle);
  return native ? toggle.checked : toggle.getAttribute('aria-checked') === 'true';
}

/** @param {TargetCall} call */
function readToggle(call) {
  return waitFor(call, () => {
    const toggle = toggleFor(findTarget(call));
    if (!call.force && !isReachable(toggle)) requireVisible(toggle);
    return { checked: isChecked(toggle), radio: roleOf(toggle) === 'radio', aria: toggle.getAttribute('aria-checked') };
  });
}

/** @param {TargetCall & {checked: boolean, ariaBefore: string | null}} call */
function awaitToggle(call) {
  return waitFor(call, () => {
    // The click may have changed what the locator matches, or have removed the box, as a finished to-do is.
    const clicked = heldElement;
    const replaced = !clicked || (!clicked.isConnected && (locateAll(call.locator).length > 0 || isChecked(clicked) !== call.checked));
    const toggle = replaced ? toggleFor(locateOne(call.locator, call.lenient)) : clicked;
    if (isChecked(toggle) === call.checked) return;
    if (call.ariaBefore === String(!call.checked) && toggle.getAttribute('aria-checked') === String(call.checked)) {
      ariaDrivenToggles.add(toggle);
      return;
    }
    throw new Obstacle({ message: `${describeElement(toggle)} was clicked but is still ${call.checked ? 'unchecked' : 'checked'}` });
  });
}

/**
 * Waits for a native select and its options, or for an ARIA combobox.
 * @param {TargetCall & {values: string[]}} call
 * @returns {Promise<{native: boolean}>}
 */
function prepareSelect(call) {
  return waitFor(call, () => {
    const element = controlFor(findTarget(call), 'select, [role=combobox]');
    const native = element instanceof HTMLSelectElement;
    if (!call.force) {
      requireVisible(element);
      requireEnabled(element);
      const barrier = native && barrierTo(element);
      if (barrier) throw new Obstacle(barrier);
    }
    if (!native) {
      if (!/^(combobox|listbox)$/.test(roleOf(element)) && !element.hasAttribute('aria-haspopup')) {
        throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} is neither a select nor a combobox` });
      }
      heldCombobox = element;
      foreignOptions = new Set(element.getAttribute('aria-expanded') === 'false' ? queryEveryRoot('[role=option]').filter(isVisible) : []);
      return { native };
    }
    if (!element.multiple && call.values.length !== 1) {
      throw new Obstacle({ message: `${describeElement(element, false)} takes one value, not ${call.values.length}`, fatal: true });
    }
    heldOptions = call.values.map((value) => findOption(element, value));
    heldElement = element;
    return { native };
  });
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function findOption(select, value) {
  const options = Array.from(select.options);
  const option = options.find((each) => each.value === value) ?? options.find((each) => normalise(each.label) === normalise(value));
  if (!option) {
    const seen = listOptions(options.map((each) => each.label));
    throw new Obstacle({ kind: 'option', message: `${describeElement(select, false)} has no option ${quote(value)}`, seen });
  }
  if (option.matches(':disabled')) throw new Obstacle({ kind: 'disabled', message: `the option ${quote(option.label)} is disabled` });
  return option;
}

function commitSelect() {
  const select = /** @type {HTMLSelectElement} */ (held());
  select.focus();
  if (!heldOptions.every((option) => select.contains(option))) throw new Obstacle({ kind: 'option', message: 'the options were replaced' });
  select.selectedIndex = -1;
  for (const option of heldOptions) option.selected = true;
  announceChange(select);
  return Array.from(select.selectedOptions, (option) => option.value);
}

/** The ARIA options on offer: those in the held combobox's list, if it names one. */
function offeredOptions() {
  const owners = heldCombobox?.isConnected ? [heldCombobox] : [];
  const lists = owners.flatMap((owner) => {
    const root = /** @type {Document | ShadowRoot} */ (owner.getRootNode());
    const ids = `${owner.getAttribute('aria-controls') ?? ''} ${owner.getAttribute('aria-owns') ?? ''}`.split(' ');
    return roleOf(owner) === 'listbox' ? [owner] : ids.map((id) => root.getElementById(id)).filter((list) => list !== null);
  });
  return queryEveryRoot('[role=option]')
    .filter((option) => isVisible(option) && (lists.length ? lists.some((list) => flatContains(list, option)) : !foreignOptions.has(option)));
}

/** @param {string[]} labels */
function listOptions(labels) {
  return labels.slice(0, LISTED_OPTIONS).map((label) => quote(label, 40)).join(', ') + (labels.length > LISTED_OPTIONS ? ', …' : '') || 'no options';
}

/**
 * The options on offer with this value, or else with this label.
 * @param {string} value
 * @returns {Element[]}
 */
function openOptions(value) {
  const options = offeredOptions();
  const byValue = options.filter((option) => (option.getAttribute('data-value') ?? option.getAttribute('value')) === value);
  return byValue.length ? byValue : options.filter((option) => [...namesOf(option), ...textsOf(option)].includes(normalise(value)));
}

function comboboxIsOpen() {
  return heldCombobox !== null && (roleOf(heldCombobox) === 'listbox' || heldCombobox.getAttribute('aria-expanded') === 'true');
}

/** @param {Element} option */
function takesSeveral(option) {
  return flatClosest(option, (list) => list.getAttribute('aria-multiselectable') === 'true') !== null;
}

/** @param {TargetCall} call */
function optionNeedsClick(call) {
  return waitFor(call, () => {
    const option = findTarget(call);
    return !takesSeveral(option) || option.getAttribute('aria-selected') !== 'true';
  });
}

function multipleListIsOpen() {
  const popup = heldCombobox !== null && heldCombobox.getAttribute('aria-expanded') === 'true';
  return popup && queryEveryRoot('[role=option]').some((option) => isVisible(option) && takesSeveral(option));
}

/**
 * @param {TargetCall} call
 * @returns {Promise<{direct: boolean, multiple?: boolean}>} `direct`: the target is a file input, now held.
 */
function prepareUpload(call) {
  return waitFor(call, () => {
    const input = controlFor(findTarget(call), 'input[type=file]');
    if (!fitsCss(input, 'input[type=file]')) return { direct: false };
    if (!call.force) {
      requireEnabled(input);
      const inert = inertRootOf(input);
      if (inert) throw new Obstacle({ kind: 'covered', message: `${describeElement(input)} is inside the inert ${describeElement(inert, false)}` });
    }
    heldElement = input;
    return { direct: true, multiple: input.hasAttribute('multiple') };
  });
}

/** @type {{input: HTMLInputElement, taken?: number} | undefined} */
let fileInput;

/**
 * Notes how many files an input takes, before the page can empty it.
 * @param {HTMLInputElement} input
 */
function watchFileInput(input) {
  /** @type {NonNullable<typeof fileInput>} */
  const watched = (fileInput = { input });
  const note = () => {
    if (input.files?.length) watched.taken ??= input.files.length;
  };
  for (const target of [window, input]) target.addEventListener('input', note, { capture: true, once: true });
}

/** @param {Call & {count: number}} call */
function awaitFiles(call) {
  return waitFor(call, () => {
    if (!fileInput) return;
    const { input, taken = input.files?.length ?? 0 } = fileInput;
    // A folder gives an input all the files in it.
    if (taken === call.count || (input.webkitdirectory && taken > 0 && call.count > 0)) return;
    const why = input.webkitdirectory ? ': it asks for a folder' : '';
    throw new Obstacle({ message: `${describeElement(input)} took ${taken} of the ${call.count} files${why}` });
  });
}

/**
 * @param {HTMLInputElement} input
 * @param {{name: string, mime: string, base64: string}[]} files
 */
function giveFiles(input, files) {
  const transfer = new DataTransfer();
  for (const { name, mime, base64 } of files) {
    transfer.items.add(new File([Uint8Array.from(atob(base64 ?? ''), (byte) => byte.charCodeAt(0))], name, { type: mime }));
  }
  input.files = transfer.files;
  announceChange(input);
}
