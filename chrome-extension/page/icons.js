// The icons by which a control with no words is known.

const ICON_CLASS = /^(fa|bi|mdi|ti|pi|ri|lucide|octicon|glyphicon|codicon|icon)-(?!(solid|regular|light|brands|fw|lg|sm|xs|\dx)$)[\w-]+$/;

/** @param {Element} element */
export function iconClassOf(element) {
  return Array.from(element.classList).find((name) => ICON_CLASS.test(name));
}

/** @param {Element} element It, and the first few elements in it. */
export function partsOf(element) {
  return [element, ...Array.from(element.querySelectorAll('*')).slice(0, 5)];
}
